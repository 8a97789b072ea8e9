// fuzz/seed_message.h: a valid message of any kind, to start fuzzing from.
#pragma once

#include "net/message.h"

// No list is empty, as a fuzzer is slow to invent a valid item. Free it with message_free().
Message seed_message(MessageKind kind, const World *world);
