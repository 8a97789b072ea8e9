// Colours. Alpha is linear in every space.
#include "wires/gates/families.h"
#include "wires/rotation.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Files hold these numbers. HSV is of linear light, with the hue in degrees.
enum { SPACE_LINEAR, SPACE_SRGB, SPACE_OKLAB, SPACE_HSV };

static double encode_srgb(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

static double decode_srgb(double value)
{
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double cube(double value)
{
    return value * value * value;
}

static Signal each_channel(Signal color, double (*change)(double))
{
    for (int i = 0; i < 3; i++)
        color.parts[i] = change(color.parts[i]);
    return color;
}

static Signal mixed(const double rows[3][3], Signal color)
{
    Signal result = color;
    for (int i = 0; i < 3; i++)
        result.parts[i] =
            rows[i][0] * color.parts[0] + rows[i][1] * color.parts[1] + rows[i][2] * color.parts[2];
    return result;
}

// Oklab's, as Björn Ottosson defined it.
// clang-format off
static const double
    cones_of_light[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929}, {0.2119034982, 0.6806995451, 0.1073969566},
                            {0.0883024619, 0.2817188376, 0.6299787005}},
    lab_of_cones[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468}, {1.9779984951, -2.4285922050, 0.4505937099},
                          {0.0259040371, 0.7827717662, -0.8086757660}},
    cones_of_lab[3][3] = {{1, 0.3963377774, 0.2158037573}, {1, -0.1055613458, -0.0638541728},
                          {1, -0.0894841775, -1.2914855480}},
    light_of_cones[3][3] = {{4.0767416621, -3.3077115913, 0.2309699292}, {-1.2684380046, 2.6097574011, -0.3413193965},
                            {-0.0041960863, -0.7034186147, 1.7076147010}};
// clang-format on

static Signal hsv_of_light(Signal color)
{
    const double *c = color.parts;
    const int top = c[0] >= fmax(c[1], c[2]) ? 0 : (c[1] >= c[2] ? 1 : 2);
    const double range = c[top] - fmin(c[0], fmin(c[1], c[2]));
    const double hue = range > 0 ? 120 * top + 60 * (c[(top + 1) % 3] - c[(top + 2) % 3]) / range : 0;
    return signal_parts(SIGNAL_COLOR, hue < 0 ? hue + 360 : hue, c[top] > 0 ? range / c[top] : 0, c[top],
                        c[3]);
}

static Signal light_of_hsv(Signal hsv)
{
    Signal color = hsv;
    for (int i = 0; i < 3; i++) {
        const double away = fabs(remainder(hsv.parts[0] - 120 * i, 360)) / 60;
        color.parts[i] = hsv.parts[2] * (1 - hsv.parts[1] * fmin(fmax(away - 1, 0), 1));
    }
    return color;
}

static Signal into_space(int64_t space, Signal color)
{
    if (space == SPACE_OKLAB)
        return mixed(lab_of_cones, each_channel(mixed(cones_of_light, color), cbrt));
    if (space == SPACE_HSV)
        return hsv_of_light(color);
    return space == SPACE_SRGB ? each_channel(color, encode_srgb) : color;
}

static Signal out_of_space(int64_t space, Signal color)
{
    if (space == SPACE_OKLAB)
        return mixed(light_of_cones, each_channel(mixed(cones_of_lab, color), cube));
    if (space == SPACE_HSV)
        return light_of_hsv(color);
    return space == SPACE_SRGB ? each_channel(color, decode_srgb) : color;
}

EVALUATOR(convert)
{
    out[0] = into_space(in[2].integer, out_of_space(in[1].integer, in[0]));
    return true;
}

EVALUATOR(blend)
{
    const int64_t space = in[3].integer;
    const Signal a = into_space(space, in[0]), b = into_space(space, in[1]);
    Signal way = parts_sum(&b, &a, -1);
    way.parts[0] = space == SPACE_HSV ? remainder(way.parts[0], 360) : way.parts[0];
    out[0] = out_of_space(
        space, parts_sum(&a, &way, in[4].integer ? fmin(fmax(in[2].parts[0], 0), 1) : in[2].parts[0]));
    return true;
}

EVALUATOR(from_bytes)
{
    Signal color = {.type = SIGNAL_COLOR};
    for (int i = 0; i < 4; i++)
        color.parts[i] = fmin(fmax((double)in[i].integer / 255, 0), 1);
    out[0] = out_of_space(SPACE_SRGB, color);
    return true;
}

EVALUATOR(to_bytes)
{
    const Signal color = into_space(SPACE_SRGB, in[0]);
    for (int i = 0; i < 4; i++)
        out[i] = signal_int(lround(255 * fmin(fmax(color.parts[i], 0), 1)));
    return true;
}

EVALUATOR(from_hex)
{
    const char *text = signal_text(&in[0]);
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF"), each = digits == 3 ? 1 : 2;
    Signal bytes[4] = {[3] = signal_int(255)};
    for (size_t i = 0; !text[digits] && (digits == 3 || digits == 6 || digits == 8) && i < digits / each; i++)
        bytes[i] = signal_int(strtol((char[]){text[i * each], text[i * each + each - 1], 0}, NULL, 16));
    return from_bytes(gate, bytes, out);
}

EVALUATOR(to_hex)
{
    Signal bytes[4];
    to_bytes(gate, in, bytes);
    char text[9];
    for (size_t i = 0; i < 4; i++)
        snprintf(text + 2 * i, 3, "%02X", (uint8_t)bytes[i].integer);
    out[0] = signal_string_of(text, bytes[3].integer < 255 ? 8 : 6);
    return true;
}

// clang-format off
#define CHANNELS(type, full) {PRESET("R", type, full), PRESET("G", type, full), PRESET("B", type, full), PRESET("A", type, full)}
#define WHITE(name) PRESET(name, COLOR, 1, 1, 1, 1)

const Gate color_gates[] = {
    {"Expr_MakeColor", "A colour from linear light, 0 to 1.", CHANNELS(FLOAT, 1), GIVES(COLOR), .evaluate = join_parts},
    {"Expr_SplitColor", "A colour's linear light.", {WHITE("Input")}, CHANNELS(FLOAT, 0), .evaluate = split_parts},
    {"Expr_MakeColorSRGB", "A colour from sRGB, 0 to 255.", CHANNELS(INT, 255), GIVES(COLOR), .evaluate = from_bytes},
    {"Expr_SplitColorSRGB", "A colour's sRGB, 0 to 255.", {WHITE("Input")}, CHANNELS(INT, 0), .evaluate = to_bytes},
    {"Expr_MakeColorHex", "A colour from 3, 6 or 8 hexadecimal digits, perhaps after a #. Other text gives black.",
     {PORT("Hex", STRING)}, GIVES(COLOR), .evaluate = from_hex},
    {"Expr_ColorToHex", "Six hexadecimal digits, and two more if it is not opaque.",
     {WHITE("Input")}, {PORT("Hex", STRING)}, .evaluate = to_hex},
    {"Expr_ColorConvert", "Its parts in another space: linear, sRGB, Oklab, or HSV with the hue in degrees.",
     {WHITE("Input"), CHOICE("FromSpace", "EBRColorSpace"), CHOICE("ToSpace", "EBRColorSpace")}, GIVES(COLOR), .evaluate = convert},
    {"Expr_ColorBlend", "That far from A to B, through a space. Hues take the short way.",
     {PRESET("ColorA", COLOR, 0, 0, 0, 1), WHITE("ColorB"), PRESET("Alpha", FLOAT, 0.5), CHOICE("BlendSpace", "EBRColorSpace"),
      SETTING("bClampAlpha", BOOL, 1)}, GIVES(COLOR), .evaluate = blend},
    {0},
};
// clang-format on
