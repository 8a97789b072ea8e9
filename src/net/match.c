#include "net/match.h"

#include "net/company.h"
#include "world/limits.h"
#include "world/parts/props.h"

// Settings are rare, so they go as the texts that commands take, and are checked as those are.
static void encode_fields(Buffer *out, const void *holder, const ModeField *fields)
{
    for (const ModeField *field = fields; field->key; field++)
        encode_printable(out, mode_field_text(holder, field).text, MODE_TEXT_BYTES - 1);
}

static void decode_fields(Decoder *decoder, void *holder, const ModeField *fields)
{
    for (const ModeField *field = fields; field->key; field++) {
        ModeText text;
        decode_printable_into(decoder, text.text, sizeof text.text, "a setting");
        decoder_require(decoder,
                        !mode_field_set(holder, field, text.text, NULL) &&
                            strcmp(mode_field_text(holder, field).text, text.text) == 0,
                        "a setting");
    }
}

void encode_mode(Buffer *out, const Mode *mode)
{
    encode_fields(out, mode, mode_fields());
    write_varint(out, (uint64_t)mode->team_count);
    for (int i = 0; i <= mode->team_count; i++)
        encode_fields(out, &mode->teams[i], team_fields());
}

void decode_mode(Decoder *decoder, Mode *out)
{
    *out = mode_default();
    decode_fields(decoder, out, mode_fields());
    out->team_count = (int)decode_number(decoder, MOST_TEAMS, "the number of teams");
    for (int i = 0; i <= out->team_count; i++)
        decode_fields(decoder, &out->teams[i], team_fields());
}

static void encode_scores(Buffer *out, const Scores *scores, int count)
{
    for (int i = 0; i < count; i++)
        encode_signed(out, scores->of[i]);
}

static void decode_scores(Decoder *decoder, Scores *out, int count)
{
    for (int i = 0; i < count; i++)
        out->of[i] = decode_signed(decoder, MOST_SCORE, "a score");
}

void encode_standings(Buffer *out, const Standings *standings)
{
    const Round *round = &standings->round;
    write_varint(out, round->phase);
    write_varint(out, round->round);
    write_varint(out, round->ticks_left);
    write_varint(out, round->winner.team);
    write_varint(out, round->winner.player);
    encode_printable(out, round->verdict, sizeof round->verdict - 1);
    write_varint(out, (uint64_t)round->column_count);
    for (int i = 0; i < round->column_count; i++)
        encode_printable(out, round->columns[i], COLUMN_NAME_BYTES - 1);
    for (int i = 0; i < TEAM_SLOTS; i++)
        encode_scores(out, &round->team_scores[i], round->column_count);
    write_varint(out, standings->rows.count);
    for (const Standing *row = standings->rows.items; row < array_end(&standings->rows); row++) {
        write_varint(out, row->id);
        write_varint(out, row->team);
        write_u8(out, row->is_out);
        write_varint(out, row->disguise);
        write_varint(out, row->lives);
        encode_scores(out, &row->scores, round->column_count);
    }
}

void decode_standings(Decoder *decoder, Standings *out)
{
    Round *round = &out->round;
    round->phase = (RoundPhase)decode_number(decoder, ROUND_PHASE_COUNT - 1, "the phase");
    round->round = decode_number(decoder, UINT32_MAX, "the round");
    round->ticks_left = decode_number(decoder, INT32_MAX, "the time");
    round->winner.team = (TeamId)decode_number(decoder, TEAM_SLOTS - 1, "a team");
    round->winner.player = decode_number(decoder, UINT32_MAX, "a player's id");
    decode_printable_into(decoder, round->verdict, sizeof round->verdict, "the verdict");
    round->column_count = (int)decode_number(decoder, MOST_COLUMNS, "the number of columns");
    for (int i = 0; i < round->column_count; i++)
        decode_printable_into(decoder, round->columns[i], COLUMN_NAME_BYTES, "a column's name");
    for (int i = 0; i < TEAM_SLOTS; i++)
        decode_scores(decoder, &round->team_scores[i], round->column_count);
    for (uint32_t left = decode_count(decoder, 5, ROSTER_MAX_ENTRIES, "the number of players"); left;
         left--) {
        Standing row = {.id = decode_number(decoder, UINT32_MAX, "a player's id")};
        decoder_require(decoder, !out->rows.count || row.id > out->rows.items[out->rows.count - 1].id,
                        "the players' order");
        row.team = (TeamId)decode_number(decoder, TEAM_SLOTS - 1, "a team");
        row.is_out = decode_bool(decoder, "a player's flag");
        row.disguise = (uint8_t)decode_number(decoder, (uint32_t)stock_prop_count(), "a disguise");
        row.lives = (uint16_t)decode_number(decoder, UINT16_MAX, "the lives");
        decode_scores(decoder, &row.scores, round->column_count);
        array_push(&out->rows, row);
    }
}

void encode_widgets(Buffer *out, const WidgetList *widgets)
{
    write_varint(out, widgets->count);
    for (const Widget *widget = widgets->items; widget < array_end(widgets); widget++) {
        write_varint(out, widget->kind);
        encode_printable(out, widget->id, sizeof widget->id - 1);
        encode_printable(out, widget->text, sizeof widget->text - 1);
        encode_printable(out, widget->icon, sizeof widget->icon - 1);
        encode_printable(out, widget->keys, sizeof widget->keys - 1);
        encode_rgb(out, widget->color);
        write_varint(out, widget->size);
        write_u8(out, widget->is_placed);
        encode_vec3(out, widget->at);
        write_f32(out, widget->amount);
        for (int i = 0; widget->kind == WIDGET_DIALOG && i <= MOST_CHOICES; i++)
            encode_printable(out, i ? widget->choices[i - 1] : widget->title, WIDGET_WORD_BYTES - 1);
    }
}

void decode_widgets(Decoder *decoder, WidgetList *out)
{
    for (uint32_t left = decode_count(decoder, 25, 2 * MOST_WIDGETS, "the number of widgets"); left; left--) {
        Widget widget = {.kind =
                             (WidgetKind)decode_number(decoder, WIDGET_KIND_COUNT - 1, "a widget's kind")};
        decode_printable_into(decoder, widget.id, sizeof widget.id, "a widget's id");
        decode_printable_into(decoder, widget.text, sizeof widget.text, "a widget's text");
        decode_printable_into(decoder, widget.icon, sizeof widget.icon, "a widget's icon");
        decode_printable_into(decoder, widget.keys, sizeof widget.keys, "a widget's keys");
        widget.color = decode_rgb(decoder);
        widget.size = (uint8_t)decode_number(decoder, 96, "a text's size");
        widget.is_placed = decode_bool(decoder, "a widget's flag");
        widget.at = decode_vec3(decoder, LIMIT_BOUNDARY, "a widget's place");
        widget.amount = decode_float(decoder, LIMIT_BOUNDARY, "a widget's amount");
        for (int i = 0; widget.kind == WIDGET_DIALOG && i <= MOST_CHOICES; i++)
            decode_printable_into(decoder, i ? widget.choices[i - 1] : widget.title, WIDGET_WORD_BYTES,
                                  "a dialog's word");
        array_push(out, widget);
    }
}
