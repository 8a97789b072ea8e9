#include "ui/font.h"

#include "base/hash.h"
#include "base/text.h"

#include <fontconfig/fontconfig.h>
#include <ft2build.h>
#include <hb.h>
#include <string.h>
#include FT_FREETYPE_H

enum { SHIFT_STEPS = 4 }; // positions within a pixel at which a glyph is drawn

// Opened on first use.
typedef struct {
    FcPattern *pattern;
    FcCharSet *characters;
    bool was_opened;
    FT_Face outlines; // NULL if it could not be opened
    hb_font_t *shaper;
    float units_per_em;
} Typeface;

struct Fonts {
    FcConfig *config;
    FcFontSet *choices[WEIGHT_COUNT];
    FT_Library library;
    hb_buffer_t *buffer;
    ARRAY(Typeface) faces;
    uint32_t first_face[WEIGHT_COUNT + 1]; // each weight's range of faces, best first
};

static FcFontSet *list_choices(FcConfig *config, Weight weight)
{
    FcPattern *wanted = FcNameParse((const FcChar8 *)"Inter,sans-serif:scalable=true");
    FcPatternAddInteger(wanted, FC_WEIGHT, weight == WEIGHT_BOLD ? FC_WEIGHT_BOLD : FC_WEIGHT_MEDIUM);
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *choices = FcFontSort(config, wanted, FcTrue, NULL, &result);
    FcPatternDestroy(wanted);
    return choices;
}

static void add_faces(Fonts *fonts, Weight weight)
{
    const FcFontSet *choices = fonts->choices[weight] = list_choices(fonts->config, weight);
    for (int i = 0; choices && i < choices->nfont; i++) {
        Typeface face = {.pattern = choices->fonts[i]};
        if (FcPatternGetCharSet(face.pattern, FC_CHARSET, 0, &face.characters) == FcResultMatch)
            array_push(&fonts->faces, face);
    }
    fonts->first_face[weight + 1] = (uint32_t)fonts->faces.count;
}

static bool open_face(const Fonts *fonts, Typeface *face)
{
    if (face->was_opened)
        return face->shaper != NULL;
    face->was_opened = true;
    FcChar8 *path;
    int index = 0;
    FcPatternGetInteger(face->pattern, FC_INDEX, 0, &index);
    if (FcPatternGetString(face->pattern, FC_FILE, 0, &path) != FcResultMatch ||
        FT_New_Face(fonts->library, (const char *)path, index, &face->outlines) != 0 ||
        !FT_IS_SCALABLE(face->outlines))
        return false;
    hb_blob_t *file = hb_blob_create_from_file((const char *)path);
    hb_face_t *tables = hb_face_create(file, (unsigned)index);
    face->shaper = hb_font_create(tables);
    face->units_per_em = (float)hb_face_get_upem(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(file);
    return true;
}

// The best face that has the character; failing that, the one for plain text, which shows an empty box.
static uint32_t face_for(Fonts *fonts, Weight weight, uint32_t character)
{
    const uint32_t wanted[] = {character, 'a'};
    for (size_t attempt = 0; attempt < COUNT_OF(wanted); attempt++)
        for (uint32_t i = fonts->first_face[weight]; i < fonts->first_face[weight + 1]; i++) {
            Typeface *face = &fonts->faces.items[i];
            if (FcCharSetHasChar(face->characters, wanted[attempt]) && open_face(fonts, face))
                return i;
        }
    return MAP_NONE;
}

Err fonts_create(Fonts **out, Error *error)
{
    Fonts *fonts = NEW(Fonts);
    fonts->buffer = hb_buffer_create();
    fonts->config = FcInitLoadConfigAndFonts();
    bool is_usable = fonts->config && FT_Init_FreeType(&fonts->library) == 0;
    for (Weight weight = 0; is_usable && weight < WEIGHT_COUNT; weight++) {
        add_faces(fonts, weight);
        is_usable = face_for(fonts, weight, 'a') != MAP_NONE;
    }
    if (!is_usable) {
        fonts_destroy(fonts);
        return error_set(error, ERR_MISSING, "no font was found: install Inter (Debian's fonts-inter)");
    }
    *out = fonts;
    return ERR_NONE;
}

void fonts_destroy(Fonts *fonts)
{
    if (!fonts)
        return;
    for (size_t i = 0; i < fonts->faces.count; i++)
        hb_font_destroy(fonts->faces.items[i].shaper);
    array_free(&fonts->faces);
    if (fonts->library)
        FT_Done_FreeType(fonts->library); // and its faces
    for (Weight weight = 0; weight < WEIGHT_COUNT; weight++)
        if (fonts->choices[weight])
            FcFontSetDestroy(fonts->choices[weight]);
    if (fonts->config)
        FcConfigDestroy(fonts->config);
    hb_buffer_destroy(fonts->buffer);
    free(fonts);
}

// Appends text of one face, and returns where the pen ends.
static float shape_run(Fonts *fonts, uint32_t face_index, const char *text, int size, float pen,
                       GlyphList *out)
{
    const Typeface *face = &fonts->faces.items[face_index];
    hb_buffer_clear_contents(fonts->buffer);
    hb_buffer_add_utf8(fonts->buffer, text, size, 0, size);
    hb_buffer_guess_segment_properties(fonts->buffer);
    // Inter would otherwise redraw what people type, such as the x of a file named 2x4.
    const hb_feature_t as_typed = {HB_TAG('c', 'a', 'l', 't'), 0, HB_FEATURE_GLOBAL_START,
                                   HB_FEATURE_GLOBAL_END};
    hb_shape(face->shaper, fonts->buffer, &as_typed, 1);

    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(fonts->buffer, &count);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(fonts->buffer, NULL);
    const float em = face->units_per_em;
    for (unsigned i = 0; i < count; i++) {
        array_push(out, (Glyph){face_index, infos[i].codepoint, pen + (float)places[i].x_offset / em,
                                (float)-places[i].y_offset / em});
        pen += (float)places[i].x_advance / em;
    }
    return pen;
}

float fonts_shape(Fonts *fonts, Weight weight, const char *text, GlyphList *out)
{
    out->count = 0;
    float pen = 0;
    while (*text) {
        const char *end = text;
        const uint32_t face = face_for(fonts, weight, text_next(&end));
        for (const char *next = end; *end; end = next) {
            // A space stays in its run, which keeps right-to-left words in order.
            const uint32_t character = text_next(&next);
            if (character != ' ' && face_for(fonts, weight, character) != face)
                break;
        }
        pen = shape_run(fonts, face, text, (int)(end - text), pen, out);
        text = end;
    }
    return pen;
}

// White pixels whose alpha is the glyph's coverage. A glyph that cannot be drawn has none.
static uint8_t *draw_glyph(FT_Face face, uint32_t index, long size_64ths, long shift_64ths, Sprite *sprite)
{
    *sprite = (Sprite){0};
    FT_Set_Transform(face, NULL, &(FT_Vector){.x = shift_64ths});
    if (FT_Set_Char_Size(face, 0, size_64ths, 72, 72) != 0 ||
        FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) != 0)
        return NULL;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    *sprite = (Sprite){.width = (int)bitmap->width,
                       .height = (int)bitmap->rows,
                       .left = face->glyph->bitmap_left,
                       .top = -face->glyph->bitmap_top};
    uint8_t *pixels = mem_alloc((size_t)bitmap->width * bitmap->rows, 4), *to = pixels;
    for (int row = 0; row < sprite->height; row++)
        for (int column = 0; column < sprite->width; column++, to += 4) {
            memset(to, 255, 3);
            to[3] = bitmap->buffer[row * bitmap->pitch + column];
        }
    return pixels;
}

bool fonts_sprite(Fonts *fonts, Atlas *atlas, Glyph glyph, float size, float shift, Sprite *out)
{
    const long size_64ths = (long)(size * 4) * 16,
               shift_64ths = (long)(shift * SHIFT_STEPS) * 64 / SHIFT_STEPS;
    const uint64_t key =
        hash_join(hash_join(glyph.face, glyph.index), (uint64_t)(size_64ths * 64 + shift_64ths));
    if (!atlas_find(atlas, key, out)) {
        uint8_t *pixels =
            draw_glyph(fonts->faces.items[glyph.face].outlines, glyph.index, size_64ths, shift_64ths, out);
        const bool fits = atlas_add(atlas, key, pixels, out);
        free(pixels);
        if (!fits)
            return false;
    }
    return out->width > 0;
}
