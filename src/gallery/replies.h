// gallery/replies.h: hands a Reply to libmicrohttpd.
#pragma once

#include "gallery/request.h"

#include <microhttpd.h>

enum MHD_Result reply_send(Gallery *gallery, struct MHD_Connection *connection, const Reply *reply);
