// Reads a PNG file of 8-bit RGB or RGBA.
function paeth(left, above, corner) {
    const distance = value => Math.abs(left + above - corner - value);
    return [left, above, corner].reduce((best, value) => distance(value) < distance(best) ? value : best);
}

module.exports = path => {
    const file = require('fs').readFileSync(path);
    const width = file.readUInt32BE(16), height = file.readUInt32BE(20), channels = file[25] === 6 ? 4 : 3;
    const parts = [];
    for (let at = 8; at < file.length; at += 12 + file.readUInt32BE(at))
        if (file.toString('latin1', at + 4, at + 8) === 'IDAT')
            parts.push(file.subarray(at + 8, at + 8 + file.readUInt32BE(at)));
    const rows = require('zlib').inflateSync(Buffer.concat(parts)), stride = 1 + width * channels;

    for (let y = 0; y < height; y++) {
        for (let x = 1; x < stride; x++) {
            const at = y * stride + x, left = x > channels ? rows[at - channels] : 0, above = y ? rows[at - stride] : 0;
            const corner = y && x > channels ? rows[at - stride - channels] : 0;
            rows[at] += [0, left, above, (left + above) >> 1, paeth(left, above, corner)][rows[y * stride]];
        }
    }
    const at = (x, y) => y * stride + 1 + x * channels;
    return {width, height, pixel: (x, y) => [...rows.subarray(at(x, y), at(x, y) + 3)]};
};
