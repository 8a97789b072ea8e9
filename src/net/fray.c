#include "net/fray.h"

enum { STEPS = 4, MOST_STEPS = 8 * STEPS * LIMIT_BOUNDARY, MOST_AMOUNT = 1 << 16 };

static WeaponId decode_weapon(Decoder *decoder)
{
    return (WeaponId)decode_number(decoder, weapon_end() - 1U, "the weapon");
}

void encode_wielding(Buffer *out, const Wielding *wielding)
{
    write_varint(out, wielding->kind);
    write_varint(out, wielding->number);
    write_varint(out, wielding->slot);
    write_varint(out, wielding->weapon);
    if (wielding->kind != WIELD_FIRE)
        return;
    write_u8(out, wielding->charge);
    encode_vec3(out, wielding->aim.origin);
    encode_vec3(out, wielding->aim.direction);
    int count = MOST_PELLETS;
    while (count && !wielding->claims[count - 1].victim)
        count--;
    write_varint(out, (uint64_t)count);
    for (int i = 0; i < count; i++) {
        write_varint(out, wielding->claims[i].victim);
        if (wielding->claims[i].victim)
            write_varint(out, wielding->claims[i].tick);
    }
}

void decode_wielding(Decoder *decoder, Wielding *out)
{
    out->kind = (WieldKind)decode_number(decoder, WIELD_KIND_COUNT - 1, "the use of a weapon");
    out->number = decode_number(decoder, UINT32_MAX, "its number");
    out->slot = (uint8_t)decode_number(decoder, BELT_SLOTS - 1, "the slot");
    out->weapon = decode_weapon(decoder);
    if (out->kind != WIELD_FIRE)
        return;
    out->charge = read_u8(&decoder->reader);
    out->aim.origin = decode_vec3(decoder, 2 * LIMIT_BOUNDARY, "the eye");
    out->aim.direction = decode_vec3(decoder, 2, "the aim");
    decoder_require(decoder, fabsf(vec3_length(out->aim.direction) - 1) < 0.001F, "the aim");
    for (uint32_t i = 0, count = decode_number(decoder, MOST_PELLETS, "the number of hits"); i < count; i++) {
        out->claims[i].victim = decode_number(decoder, UINT32_MAX, "a player's id");
        out->claims[i].tick = out->claims[i].victim ? read_varint(&decoder->reader) : 0;
    }
}

void encode_arms(Buffer *out, const Arms *arms)
{
    write_varint(out, arms->taken);
    write_varint(out, arms->slot);
    write_u8(out, arms->is_drawn);
    for (Ammo ammo = AMMO_NONE + 1; ammo < AMMO_COUNT; ammo++)
        write_varint(out, arms->reserve[ammo]);
    for (const Armament *slot = arms->slots; slot < arms->slots + BELT_SLOTS; slot++) {
        write_varint(out, slot->weapon);
        if (!slot->weapon)
            continue;
        write_varint(out, slot->projectile);
        write_varint(out, slot->loaded);
        write_f32(out, slot->power);
        write_f32(out, slot->pace);
        encode_printable(out, slot->name, sizeof slot->name - 1);
    }
}

void decode_arms(Decoder *decoder, Arms *out)
{
    out->taken = decode_number(decoder, UINT32_MAX, "the number of a weapon's use");
    out->slot = (uint8_t)decode_number(decoder, BELT_SLOTS - 1, "the slot");
    out->is_drawn = decode_bool(decoder, "the belt's flag");
    for (Ammo ammo = AMMO_NONE + 1; ammo < AMMO_COUNT; ammo++)
        out->reserve[ammo] = (uint16_t)decode_number(decoder, ammo_kind(ammo)->most, "the ammunition");
    for (Armament *slot = out->slots; slot < out->slots + BELT_SLOTS; slot++) {
        if (!(slot->weapon = decode_weapon(decoder)))
            continue;
        slot->projectile = decode_weapon(decoder);
        slot->loaded =
            (uint16_t)decode_number(decoder, (uint32_t)weapon_at(slot->weapon)->magazine, "the rounds");
        slot->power = decode_float(decoder, MOST_POWER, "a weapon's power");
        slot->pace = decode_float(decoder, MOST_PACE, "a weapon's pace");
        decoder_require(decoder, slot->pace >= LEAST_PACE, "a weapon's pace");
        decode_printable_into(decoder, slot->name, sizeof slot->name, "a weapon's name");
    }
}

static void encode_steps(Buffer *out, Vec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        encode_signed(out, (int32_t)lroundf(float_clamp(value.axis[axis] * STEPS, -MOST_STEPS, MOST_STEPS)));
}

static Vec3 decode_steps(Decoder *decoder)
{
    return vec3_scale(vec3_of(decode_int3(decoder, MOST_STEPS, "a place")), 1.0F / STEPS);
}

static bool has_way(HappeningKind kind)
{
    return kind == HAPPENED_TRACE || kind == HAPPENED_FLIGHT;
}

void encode_happenings(Buffer *out, const HappeningList *happenings)
{
    write_varint(out, happenings->count);
    for (const Happening *each = happenings->items; each < array_end(happenings); each++) {
        write_varint(out, each->kind);
        write_varint(out, each->weapon);
        write_varint(out, each->by);
        write_varint(out, each->number);
        write_varint(out, (uint64_t)lroundf(float_clamp(each->amount * STEPS, 0, MOST_AMOUNT)));
        encode_steps(out, each->at);
        if (has_way(each->kind))
            encode_steps(out, each->way);
    }
}

void decode_happenings(Decoder *decoder, HappeningList *out)
{
    for (uint32_t left = decode_count(decoder, 8, HAPPENINGS_MAX, "the number of happenings"); left; left--) {
        Happening happening = {
            .kind = (HappeningKind)decode_number(decoder, HAPPENED_TOLD_COUNT - 1, "what has happened")};
        happening.weapon = decode_weapon(decoder);
        decoder_require(decoder, happening.weapon || happening.kind >= HAPPENED_HURT, "the weapon");
        happening.by = decode_number(decoder, UINT32_MAX, "a player's id");
        happening.number = decode_number(decoder, UINT32_MAX, "a number");
        happening.amount = (float)decode_number(decoder, MOST_AMOUNT, "an amount") / STEPS;
        happening.at = decode_steps(decoder);
        if (has_way(happening.kind))
            happening.way = decode_steps(decoder);
        array_push(out, happening);
    }
}
