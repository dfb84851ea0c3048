/* SPDX-License-Identifier: ISC */

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "util.h"

int
parse_uint(const char *s, int base, uint64_t max, uint64_t *value)
{
	char	*end;

	/* strtoull() would take a sign or a blank. */
	if (!isxdigit((unsigned char)*s))
		return -1;
	errno = 0;
	*value = strtoull(s, &end, base);
	return errno != 0 || *end != '\0' || *value > max ? -1 : 0;
}

int
read_value(char *buf, size_t size, const char *fmt, ...)
{
	char	path[PATH_MAX];
	va_list	ap;
	ssize_t	n;
	int	fd, error;

	va_start(ap, fmt);
	vsnprintf(path, sizeof(path), fmt, ap);
	va_end(ap);
	if ((fd = open(path, O_RDONLY | O_CLOEXEC)) == -1)
		return -1;
	n = read(fd, buf, size);
	error = n == -1 ? errno : EOVERFLOW;
	close(fd);
	if (n > 0 && buf[n - 1] == '\n')
		n--;
	if (n == -1 || (size_t)n == size) {
		errno = error;
		return -1;
	}
	buf[n] = '\0';
	return 0;
}

uint64_t
clock_ns(clockid_t clock)
{
	struct timespec	ts;

	if (clock_gettime(clock, &ts) == -1)
		return 0;
	return (uint64_t)ts.tv_sec * 1000000000 + (uint64_t)ts.tv_nsec;
}

uint64_t
monotonic_ns(void)
{
	return clock_ns(CLOCK_MONOTONIC);
}
