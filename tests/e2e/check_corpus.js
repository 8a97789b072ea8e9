// Usage: check_corpus.js EXPECTED.json, in a folder that holds `info --json` for each save, under its name.
const assert = require('assert');
const fs = require('fs');

const expected = JSON.parse(fs.readFileSync(process.argv[2]));

// The independent reader cannot open these, so they are held to their own headers.
expected['v13-maze.brs'] = {format_version: 13, bricks: 2484};
expected['v08-no-component-section.brs'] = {format_version: 8, bricks: 56};
expected['prefab-elevator.brz'] = {bricks: 1464, grids: 24, entities: 36, components: 392, wires: 280};

// It also ignores the offset that these store for their main grid's chunks.
for (const name of ['prefab-car.brz', 'world-city-converted.brz'])
  for (const key of ['position_min', 'position_max'])
    expected[name][key] = expected[name][key].map(coordinate => coordinate + 1024);

assert.deepStrictEqual(fs.readdirSync('.').sort(), Object.keys(expected).sort());
for (const [name, figures] of Object.entries(expected)) {
  const info = JSON.parse(fs.readFileSync(name));
  for (const [key, value] of Object.entries({...figures, stand_ins: 0}))
    assert.deepStrictEqual({name, [key]: info[key]}, {name, [key]: value});
  assert.deepStrictEqual(Object.keys(info.inert_components), [], name);
}
console.log(`${Object.keys(expected).length} saves are as expected`);
