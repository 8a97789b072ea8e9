// The world that test_game.sh plays in, through brs-js.
// Usage: game_world.js write FILE: a spawn point at the origin that faces +X, and a wall behind it whose owner is missing
//        game_world.js list FILE:  a sorted line for each other brick, with its way from the origin
//        game_world.js shape FILE: a sorted line for each brick, placed from the build's own corner, with its components
const brs = require('brs-js');
const fs = require('fs');

const [verb, path] = process.argv.slice(2);
const scenery = ['B_SpawnPoint', 'PB_DefaultTile'];

function bearing([x, y]) {
  if (Math.abs(x) > Math.abs(y))
    return x > 0 ? 'ahead' : 'behind';
  return y > 0 ? 'right' : 'left';
}

function describe(save, brick) {
  const color = Array.isArray(brick.color) ? brick.color : save.colors[brick.color];
  return [
    bearing(brick.position), `z=${brick.position[2]}`, save.brick_assets[brick.asset_name_index], brick.size,
    `turns=${brick.rotation}`, color.slice(0, 3), save.materials[brick.material_index],
  ].join(' ');
}

if (verb === 'write') {
  fs.writeFileSync(path, brs.write({
    brick_assets: scenery,
    bricks: [
      {asset_name_index: 0, size: [0, 0, 0], position: [0, 0, 2], color: [9, 9, 9]},
      {asset_name_index: 1, size: [5, 100, 30], position: [-205, 0, 30], color: [9, 9, 9], owner_index: 7},
    ],
  }));
} else if (verb === 'shape') {
  const save = brs.read(fs.readFileSync(path));
  const corner = [0, 1, 2].map(axis => Math.min(...save.bricks.map(brick => brick.position[axis])));
  console.log(save.bricks.map(brick => [
    brick.position.map((along, axis) => along - corner[axis]), save.brick_assets[brick.asset_name_index], brick.size,
    brick.direction, brick.rotation, Array.isArray(brick.color) ? brick.color : save.colors[brick.color],
    save.materials[brick.material_index], JSON.stringify(brick.components),
  ].join(' ')).sort().join('\n'));
} else {
  const save = brs.read(fs.readFileSync(path));
  const built = save.bricks.filter(brick => !scenery.includes(save.brick_assets[brick.asset_name_index]));
  console.log(built.map(brick => describe(save, brick)).sort().join('\n'));
}
