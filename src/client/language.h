// client/language.h: finds the translations of the interface.
#pragma once

// They are in share/locale beside the program's folder, or in $BRICKYARD_LOCALE_DIR. Call it before any
// thread starts.
void language_start(void);
