#include "server/settings.h"

Settings settings_default(void)
{
    return (Settings){
        .name = "Brickyard",
        .max_players = 100,
        .is_on_lan_list = true,
        .autosave_seconds = 60,
        .brick_limit = LIMIT_BRICKS,
        .quotas = {QUOTA_DEFAULT_BRICKS, QUOTA_DEFAULT_ENTITIES, QUOTA_DEFAULT_COMPONENTS},
        .world_bytes_per_second = 256 << 10,
        .join_bytes_per_second = 8 << 20,
        .steps_per_second = 5000,
    };
}
