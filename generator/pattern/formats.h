/* The formats, and parts of formats, that a pattern can say exactly. Grammars and token masks share them. */
#ifndef GENERATOR_PATTERN_FORMATS_H
#define GENERATOR_PATTERN_FORMATS_H

#define LEAP_YEAR "(\\d\\d(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)"
#define DATE                                                                                                 \
    "(\\d{4}-((0[1-9]|1[0-2])-(0[1-9]|1\\d|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)|" LEAP_YEAR \
    "-02-29)"
#define CLOCK "([01]\\d|2[0-3]):[0-5]\\d"
#define DURATION_TIME "T(\\d+H(\\d+M(\\d+S)?)?|\\d+M(\\d+S)?|\\d+S)"
#define DURATION "P(\\d+W|" DURATION_TIME "|(\\d+Y(\\d+M(\\d+D)?)?|\\d+M(\\d+D)?|\\d+D)(" DURATION_TIME ")?)"
#define HEX "[0-9A-Fa-f]"
#define UUID HEX "{8}(-" HEX "{4}){3}-" HEX "{12}"
#define OCTET "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)"
#define IPV4 OCTET "(\\." OCTET "){3}"
#define ATOM "[\\w!#$%&'*+/=?^`{|}~-]+" /* of an email address */

#endif
