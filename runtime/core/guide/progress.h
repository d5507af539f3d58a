/* How far an answer has come at the places that JSON Pointers name. */
#ifndef TENON_PROGRESS_H
#define TENON_PROGRESS_H

#include "guide/guide.h"

bool tenon_has_finished(const struct tenon_guide *guide, const char *pointer);

/* Tells the listener of the value that has just closed, if it is at its place. False without memory. */
bool tenon_announce(const struct tenon_guide *guide, const struct tenon_listener *listener);

#endif
