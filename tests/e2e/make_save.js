// Usage: make_save.js FILE BRICKS
const brs = require('brs-js');
const fs = require('fs');

const [path, count] = process.argv.slice(2);
fs.writeFileSync(path, brs.write({
  description: 'Maisonnette \u00e0 \u6771\u4eac \u001b[2J\u009b"\\',
  brick_assets: ['PB_DefaultBrick', 'PB_Odd\u001b]0;title\u0007'],
  bricks: Array.from({length: Number(count)}, (_, i) => ({
    asset_name_index: i ? 0 : 1,
    size: [5, 5, 2 + i % 7 * 2],
    position: [i % 100 * 20, Math.floor(i / 100) * 20, i * i % 97],
    color: [i % 256, i * 7 % 256, i * i % 256],
  })),
}));
