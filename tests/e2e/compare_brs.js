// Usage: compare_brs.js ORIGINAL COPY [ORIGINAL COPY]...
const assert = require('assert');
const brs = require('brs-js');
const fs = require('fs');

// A brick with names in place of indices, and with what old versions imply filled in.
function spell(save, brick) {
  const owner = save.brick_owners[brick.owner_index - 1];
  const color = typeof brick.color === 'number' ? save.colors[brick.color] : brick.color;
  return JSON.stringify([
    save.brick_assets[brick.asset_name_index], brick.size, brick.position, brick.direction, brick.rotation,
    ['player', 'weapon', 'interaction', 'tool'].map(channel => brick.collision[channel] ?? brick.collision),
    brick.visibility, save.materials[brick.material_index], brick.material_intensity ?? 5,
    save.physical_materials?.[brick.physical_index] ?? 'BPMC_Default', color.slice(0, 3),
    owner && [owner.id, owner.name], Object.entries(brick.components ?? {}).sort(),
  ]);
}

function read(path) {
  const save = brs.read(fs.readFileSync(path), {bricks: true, preview: true});
  return {
    about: [save.author, save.description, Buffer.from(save.preview ?? [])],
    bricks: save.bricks.map(brick => spell(save, brick)).sort(),
  };
}

const paths = process.argv.slice(2);
for (let i = 0; i < paths.length; i += 2) {
  console.log(paths[i + 1]);
  const original = read(paths[i]), copy = read(paths[i + 1]);
  assert.deepStrictEqual(copy.about, original.about);
  assert.strictEqual(copy.bricks.length, original.bricks.length);
  original.bricks.forEach((brick, index) => assert.strictEqual(copy.bricks[index], brick));
}
