#include "client/forms.h"

#include "client/browsing.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>

static void add_own_addresses(Hosting *hosting)
{
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0)
        return;
    for (const struct ifaddrs *each = all; each && hosting->address_count < HOSTING_MAX_ADDRESSES;
         each = each->ifa_next) {
        if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
            (each->ifa_flags & (IFF_UP | IFF_LOOPBACK)) != IFF_UP)
            continue;
        Address *address = &hosting->addresses[hosting->address_count++];
        address->port = hosting->port;
        inet_ntop(AF_INET, &((const struct sockaddr_in *)(const void *)each->ifa_addr)->sin_addr,
                  address->host, sizeof address->host);
    }
    freeifaddrs(all);
}

void hosting_note_start(Hosting *hosting, uint16_t port, KeyText fingerprint)
{
    hosting->port = port;
    hosting->fingerprint = fingerprint;
    hosting->address_count = 0;
    if (!hosting->bind)
        add_own_addresses(hosting);
    if (hosting->address_count == 0) {
        Address *address = &hosting->addresses[hosting->address_count++];
        snprintf(address->host, sizeof address->host, "%s",
                 hosting->bind ? hosting->bind : DISCOVERY_LOOPBACK);
        address->port = port;
    }
}

void browsing_free(Browsing *browsing)
{
    save_files_free(&browsing->shopping.prefabs);
    array_free(&browsing->shopping.patterns);
    array_free(&browsing->finding.rows);
    save_files_free(&browsing->filing.files);
    revision_list_free(&browsing->filing.revisions);
    free(browsing->filing.folder);
    free(browsing->filing.doomed);
}

void joining_free(Joining *joining)
{
    array_free(&joining->favourites);
    if (joining->discovery)
        discovery_destroy(joining->discovery);
}

void uploading_free(Uploading *uploading)
{
    for (size_t i = 0; i < uploading->worlds.count; i++)
        free(uploading->worlds.items[i]);
    array_free(&uploading->worlds);
}
