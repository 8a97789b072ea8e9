// Prints the red, green and blue of the middle of a PNG file of 8-bit RGB or RGBA.
const file = require('fs').readFileSync(process.argv[2]);
const width = file.readUInt32BE(16), height = file.readUInt32BE(20), channels = file[25] === 6 ? 4 : 3;
const parts = [];
for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
    if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
        parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
const rows = require('zlib').inflateSync(Buffer.concat(parts)), stride = 1 + width * channels;

function paeth(left, above, corner) {
    const distance = value => Math.abs(left + above - corner - value);
    return [left, above, corner].reduce((best, value) => distance(value) < distance(best) ? value : best);
}

for (let y = 0; y <= height >> 1; y++) {
    for (let x = 1; x < stride; x++) {
        const at = y * stride + x, left = x > channels ? rows[at - channels] : 0, above = y ? rows[at - stride] : 0;
        const corner = y && x > channels ? rows[at - stride - channels] : 0;
        rows[at] += [0, left, above, (left + above) >> 1, paeth(left, above, corner)][rows[y * stride]];
    }
}
const centre = (height >> 1) * stride + 1 + (width >> 1) * channels;
console.log(rows.subarray(centre, centre + 3).join(' '));
