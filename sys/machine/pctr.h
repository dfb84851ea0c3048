/* SPDX-License-Identifier: ISC */

/* Where programs written for OpenBSD look for the interface. */

#include <dev/pctr/pctr.h>
