#include "net/transport/lookup.h"

#include "base/memory.h"
#include "base/text.h"

#include <enet/enet.h>
#include <pthread.h>
#include <stdatomic.h>

struct Lookup {
    atomic_int holders;
    _Atomic LookupResult result;
    ENetAddress address;
    char *name;
};

static void *resolve(void *context)
{
    Lookup *lookup = context;
    lookup->result =
        enet_address_set_host(&lookup->address, lookup->name) == 0 ? LOOKUP_FOUND : LOOKUP_FAILED;
    lookup_release(lookup);
    return NULL;
}

Lookup *lookup_start(const char *name)
{
    Lookup *lookup = NEW(Lookup);
    lookup->holders = 1;
    if (enet_address_set_host_ip(&lookup->address, name) == 0) {
        lookup->result = LOOKUP_FOUND;
        return lookup;
    }
    lookup->name = text_copy(name);
    lookup->holders++;
    pthread_t thread; // Nobody joins it, as the resolver cannot be interrupted.
    if (pthread_create(&thread, NULL, resolve, lookup) == 0) {
        pthread_detach(thread);
    } else {
        lookup->holders--;
        lookup->result = LOOKUP_FAILED;
    }
    return lookup;
}

LookupResult lookup_result(const Lookup *lookup, uint32_t *host)
{
    const LookupResult result = lookup->result;
    if (result == LOOKUP_FOUND)
        *host = lookup->address.host;
    return result;
}

void lookup_release(Lookup *lookup)
{
    if (lookup && --lookup->holders == 0) {
        free(lookup->name);
        free(lookup);
    }
}
