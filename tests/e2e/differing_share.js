// Prints the percentage of pixels that clearly differ between two PNG files, in the middle third each way.
const [one, other] = process.argv.slice(2).map(require('./png.js'));
let differing = 0, all = 0;
for (let y = one.height / 3 | 0; y < one.height * 2 / 3; y++)
    for (let x = one.width / 3 | 0; x < one.width * 2 / 3; x++, all++)
        differing += one.pixel(x, y).some((value, i) => Math.abs(value - other.pixel(x, y)[i]) > 40);
console.log(Math.round(100 * differing / all));
