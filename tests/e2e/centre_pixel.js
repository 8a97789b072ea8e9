// Prints the red, green and blue of the middle of a PNG file.
const picture = require('./png.js')(process.argv[2]);
console.log(picture.pixel(picture.width >> 1, picture.height >> 1).join(' '));
