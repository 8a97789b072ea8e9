#include "formats/brs_sample.h"

#include "base/bits.h"

static void put_word(BitWriter *bits, uint32_t word)
{
    bits_write(bits, word, 32);
}

static void put_float(BitWriter *bits, float value)
{
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    put_word(bits, word);
}

static void put_text(BitWriter *bits, const char *latin1)
{
    const size_t size = strlen(latin1) + 1;
    put_word(bits, (uint32_t)size);
    for (size_t i = 0; i < size; i++)
        bits_write(bits, (uint8_t)latin1[i], 8);
}

static void put_wide_name(BitWriter *bits)
{
    static const uint16_t units[] = {0x5efa, 0x7bc9, 0x5bb6, ' ', 0xd83e, 0xddf1, 0};
    put_word(bits, -(uint32_t)COUNT_OF(units));
    for (size_t i = 0; i < COUNT_OF(units); i++)
        bits_write(bits, units[i], 16);
}

static void put_texts(BitWriter *bits, uint32_t count, const char *const *texts)
{
    put_word(bits, count);
    for (uint32_t i = 0; i < count; i++)
        put_text(bits, texts[i]);
}

static void put_uuid(BitWriter *bits, uint32_t first)
{
    for (uint32_t i = 0; i < 4; i++)
        put_word(bits, first + i);
}

// Moves what `bits` holds to `file`, after its length. A section also has a packed length, which is zero.
static void put_block(Buffer *file, BitWriter *bits, bool is_section)
{
    bits_pad_to_byte(bits);
    write_u32(file, (uint32_t)bits->out->count);
    if (is_section)
        write_u32(file, 0);
    write_bytes(file, bits->out->items, bits->out->count);
    array_free(bits->out);
}

static void put_first_header(BitWriter *bits, const BrsSample *sample)
{
    put_text(bits, "Studio");
    put_text(bits, "Ren\xe9");
    put_text(bits, "Two\r\nlines");
    put_uuid(bits, 0xa0);
    if (sample->layout >= 8) {
        put_text(bits, "Host");
        put_uuid(bits, 0xb0);
    }
    if (sample->layout >= 4)
        bits_write_u64(bits, UINT64_C(637134336000000000)); // the start of 2020
    put_word(bits, (uint32_t)(SAMPLE_BRICKS + sample->extra_declared));
}

static void put_owner(BitWriter *bits, int layout, uint32_t id)
{
    put_uuid(bits, id);
    if (id == 1)
        put_text(bits, "Zo\xeb");
    else
        put_wide_name(bits);
    if (layout >= 13)
        put_text(bits, "Shown");
    if (layout >= 8)
        put_word(bits, 1);
}

static void put_second_header(BitWriter *bits, const BrsSample *sample)
{
    put_texts(bits, 1, (const char *const[]){"AMod"});
    put_texts(bits, 3, (const char *const[]){"PB_DefaultBrick", "B_1x1_Round", "PB_DefaultMicroBrick"});
    put_word(bits, (uint32_t)(2 - sample->missing_colors));
    for (int i = sample->missing_colors; i < 2; i++)
        put_word(bits, i ? 0x99405060 : 0xff000000);
    if (sample->layout >= 2)
        put_texts(bits, 3, (const char *const[]){"BMC_Ghost", "BMC_Plastic", "BMC_Glow"});
    if (sample->layout >= 3) {
        put_word(bits, 2);
        put_owner(bits, sample->layout, 1);
        put_owner(bits, sample->layout, 2);
    }
    if (sample->layout >= 9)
        put_texts(bits, 2, (const char *const[]){"BPMC_Default", "BPMC_Ice"});
}

static void put_color(BitWriter *bits, const BrsSample *sample, bool is_own)
{
    bits_write(bits, is_own, 1);
    if (is_own && sample->layout >= 9)
        bits_write(bits, 0x302010, 24);
    else if (is_own)
        put_word(bits, 0xff102030);
    else if (!sample->missing_colors || sample->has_wide_index)
        bits_write(bits, !sample->missing_colors, 1);
}

static void put_brick(BitWriter *bits, const BrsSample *sample, uint32_t index)
{
    const uint32_t halves[][3] = {{10, 20, 6}, {0}, {1 + sample->third_growth, 200, 3}};
    const int32_t centres[][3] = {{10, -20, 6}, {-70000, 0, 300}, {sample->third_x, 1000, 3}};
    const int layout = sample->layout;
    bits_write_ranged(bits, index, 3);
    bits_write(bits, index != 1, 1);
    for (int axis = 0; axis < 3 && index != 1; axis++)
        bits_write_packed(bits, halves[index][axis]);
    for (int axis = 0; axis < 3; axis++)
        bits_write_signed(bits, centres[index][axis]);
    bits_write_ranged(bits, index == 1 ? 9 : 16, 24);
    const unsigned channels = layout >= 14 ? 5 : layout >= 10 ? 4 : 1;
    bits_write(bits, (index == 2 ? 0x12U : 0x1fU) & ((1U << channels) - 1), channels);
    bits_write(bits, index != 1, 1);
    if (layout >= 8)
        bits_write_ranged(bits, index ? 1 : 2, 3);
    else if (layout >= 2)
        bits_write(bits, index ? 0 : 1 | 2 << 2, index ? 1 : 9); // the default, or a bit and a packed 2
    if (layout >= 9) {
        bits_write_ranged(bits, index == 0, 2);
        bits_write_ranged(bits, index ? 5 : 7, 11);
    }
    put_color(bits, sample, index != 1);
    if (layout >= 3)
        bits_write_packed(bits, index == 2 ? sample->third_owner : index + 1);
    bits_pad_to_byte(bits);
}

static void put_lamp(BitWriter *bits)
{
    put_word(bits, 1);
    put_word(bits, 1);
    bits_write_ranged(bits, 0, SAMPLE_BRICKS);
    put_word(bits, 2);
    put_text(bits, "Brightness");
    put_text(bits, "Float");
    put_text(bits, "Color");
    put_text(bits, "Color");
    put_float(bits, 33.5F);
    put_word(bits, 0xff112233);
}

static void put_gate_values(BitWriter *bits, uint32_t selector)
{
    put_word(bits, 1);
    put_word(bits, (uint32_t)-5);
    bits_write_u64(bits, (uint64_t)SAMPLE_BIG_INTEGER);
    bits_write_u64(bits, UINT64_C(0x3fb999999999999a)); // 0.1
    bits_write(bits, 200, 8);
    put_wide_name(bits);
    put_text(bits, "None");
    put_text(bits, "BA_Tune");
    put_text(bits, "Plan");
    for (int i = 1; i <= 9; i++)
        put_float(bits, (float)i);
    for (int i = -1; i <= 1; i++)
        put_word(bits, (uint32_t)i);
    bits_write(bits, selector, 8);
    if (selector == 1)
        bits_write_u64(bits, INT64_MAX);
    bits_write(bits, 2, 8);
    bits_write(bits, 1, 8);
}

// Each property is named after its type.
static void put_gates(BitWriter *bits, const char *unknown_type)
{
    const char *const types[] = {"Boolean",
                                 "Integer",
                                 "Integer64",
                                 "Double",
                                 "Byte",
                                 "String",
                                 "Class",
                                 "Object",
                                 "BRInventoryEntryPlan",
                                 "Rotator",
                                 "Rotator3d",
                                 "Vector3d",
                                 "IntVector",
                                 "WireGraphVariant",
                                 "WireGraphPrimMathVariant",
                                 unknown_type};
    put_word(bits, 1);
    put_word(bits, 2);
    bits_write_ranged(bits, 1, SAMPLE_BRICKS);
    bits_write_ranged(bits, 2, SAMPLE_BRICKS);
    const uint32_t count = COUNT_OF(types) - !unknown_type;
    put_word(bits, count);
    for (uint32_t i = 0; i < 2 * count; i++)
        put_text(bits, types[i / 2]);
    put_gate_values(bits, 1);
    put_gate_values(bits, 3);
}

static void put_components(BitWriter *section, const BrsSample *sample)
{
    BitWriter body = {.out = &(Buffer){0}};
    put_word(section, 2);
    put_text(section, "Gate");
    bits_pad_to_byte(section);
    put_gates(&body, sample->unknown_type);
    put_block(section->out, &body, false);
    put_text(section, "BCD_PointLight");
    bits_pad_to_byte(section);
    put_lamp(&body);
    put_block(section->out, &body, false);
}

static void put_wires(BitWriter *bits)
{
    put_word(bits, 2);
    for (int wire = 0; wire < 2; wire++) {
        bits_write_ranged(bits, 1, SAMPLE_BRICKS);
        bits_write_ranged(bits, 0, 2);
        put_text(bits, "Output");
        bits_write_ranged(bits, wire ? 2 : 0, SAMPLE_BRICKS);
        bits_write_ranged(bits, wire ? 0 : 1, 2);
        put_text(bits, wire ? "Input" : "Brightness");
        bits_write(bits, 0, 1);
        bits_pad_to_byte(bits);
    }
}

Buffer brs_sample(BrsSample sample)
{
    sample.layout = sample.layout ? sample.layout : sample.version;
    Buffer file = {0};
    BitWriter bits = {.out = &(Buffer){0}};
    write_bytes(&file, "BRS", 3);
    write_u16(&file, (uint16_t)sample.version);
    if (sample.layout >= 8)
        write_i32(&file, 7870);
    put_first_header(&bits, &sample);
    put_block(&file, &bits, true);
    put_second_header(&bits, &sample);
    put_block(&file, &bits, true);
    if (sample.layout >= 8) {
        write_u8(&file, 2);
        write_u32(&file, 4);
        write_bytes(&file, "JPEG", 4);
    }
    for (uint32_t i = 0; i < SAMPLE_BRICKS; i++)
        put_brick(&bits, &sample, i);
    put_block(&file, &bits, true);
    if (sample.layout >= 8) {
        put_components(&bits, &sample);
        put_block(&file, &bits, true);
    }
    if (sample.layout >= 13) {
        put_wires(&bits);
        put_block(&file, &bits, true);
    }
    return file;
}
