#include "formats/blif.h"

#include "base/encoding.h"
#include "formats/netlist/netlist.h"
#include "formats/refusals.h"

#include <ctype.h>
#include <string.h>

enum { PART_BYTES = 512 }; // of memory for a gate's brick, component and wires, roughly

bool blif_is_likely(Bytes start)
{
    char *text = text_from_file(start);
    const char *at = text + strspn(text, " \t\r\n");
    const bool is_likely = *at == '#' || (*at == '.' && isalpha((unsigned char)at[1]));
    free(text);
    return is_likely;
}

Err blif_read(Bytes bytes, const LoadOptions *options, World **out, LoadReport *report, Error *error)
{
    Script script = script_of(bytes);
    Netlist netlist;
    PartList parts = {0};
    report->format_version = -1;
    Err result = netlist_flatten(&script, options->memory_bytes, &netlist, report, error);
    result = result ? result : netlist_synthesise(&netlist, &parts, error);
    result = result ? result : format_check_memory(parts.count * PART_BYTES, options->memory_bytes, error);
    result = result ? result : netlist_place(netlist.name, &parts, options->jobs, out, error);
    array_free(&parts);
    netlist_free(&netlist);
    script_free(&script);
    return result;
}
