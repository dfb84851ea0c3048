/* SPDX-License-Identifier: ISC */

/* usage: libpfm pmu event.  Prints the event's code, as libpfm4 gives it. */

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <perfmon/pfmlib.h>

int
main(int argc, char *argv[])
{
	pfm_pmu_encode_arg_t	arg = { .size = sizeof(arg) };
	int			error;

	if (argc != 3)
		errx(1, "usage: libpfm pmu event");
	setenv("LIBPFM_FORCE_PMU", argv[1], 1);
	if ((error = pfm_initialize()) != PFM_SUCCESS ||
	    (error = pfm_get_os_event_encoding(argv[2], PFM_PLM0 | PFM_PLM3,
	    PFM_OS_NONE, &arg)) != PFM_SUCCESS)
		errx(1, "%s: %s", argv[2], pfm_strerror(error));
	printf("%#" PRIx64 "\n", arg.codes[0]);
	return 0;
}
