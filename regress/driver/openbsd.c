/* SPDX-License-Identifier: ISC */

/*
 * A program for OpenBSD's pctr(4), using nothing that OpenBSD lacks.
 * "openbsd" prints the counters; "openbsd counter event mask" sets one, in user
 * mode, and "openbsd counter" stops it.
 */

#include <sys/types.h>
#include <sys/ioctl.h>

#include <machine/pctr.h>

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

int
main(int argc, char *argv[])
{
	struct pctrst st;
	u_int fn = 0;
	int fd, i;

	if ((fd = open(_PATH_PCTR, argc > 1 ? O_WRONLY : O_RDONLY)) == -1)
		err(1, "%s", _PATH_PCTR);
	if (argc > 3)
		fn = (u_int)(strtoul(argv[2], NULL, 16) |
		    strtoul(argv[3], NULL, 16) << PCTR_UM_SHIFT) |
		    PCTR_U | PCTR_EN;
	if (argc > 1) {
		if (ioctl(fd, PCIOCS0 + strtoul(argv[1], NULL, 10), &fn) == -1)
			err(1, "PCIOCS");
		return 0;
	}
	if (ioctl(fd, PCIOCRD, &st) == -1)
		err(1, "PCIOCRD");
	if (st.pctr_tsc == 0)
		errx(1, "no time stamp");
	for (i = 0; i < PCTR_NUM; i++) {
		pctrval count = st.pctr_hwc[i];

		printf("%s%x=%llu", i > 0 ? " " : "", st.pctr_fn[i],
		    (unsigned long long)count);
	}
	putchar('\n');
	return 0;
}
