/* A key has a level of its own, with a reading for its record's words and one for each class. */
#ifndef TENON_KEY_H
#define TENON_KEY_H

#include "guide/guide.h"

/* Each takes a quote, and is false if the guide stops. */
bool tenon_open_key(struct tenon_guide *guide);
bool tenon_close_key(struct tenon_guide *guide);

#endif
