/* SPDX-License-Identifier: ISC */

/*
 * Preloaded, it stands in for perf_event_open(2), by that page's rules.
 *
 * FAKE_PERF holds rules, separated by blanks; the first to match decides, and
 * an event that matches none is the real kernel's.  A rule is
 * TYPE:CONFIG@CPU=ANSWER, where each of the three may be "*".  Answers:
 *
 *	COUNT,ENABLED,RUNNING	it reads so
 *	eN			it fails with errno N
 *	evicted			it is pinned and reads nothing
 *	cpu			it counts its CPU's number plus one, and lives
 *	once		it is invalid at the first try, and then as "cpu"
 *	host		as "cpu", but only with guests excluded
 *	apart		as "cpu" plus 10 for each place after its leader, in a
 *			group that has fallen apart
 *	shareN			it would count 1000, but shares N counters
 *
 * FAKE_PARANOID=2 refuses kernel mode and CPUs, and 3 everything.
 * With FAKE_PAUSE, waitpid() first waits for a file of that name.
 */

#include <sys/syscall.h>
#include <sys/wait.h>

#include <linux/perf_event.h>

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define FDS_MAX	65536

#define REAL(name)	(__extension__ (__typeof__(&(name))) \
			    dlsym(RTLD_NEXT, #name))

static struct fake {
	const char	*answer;	/* NULL if the descriptor is real */
	int		 cpu, next;	/* the next in its group, or 0 */
	int		 place;		/* in its group */
	int		 grouped;
} fakes[FDS_MAX];
static unsigned int	nsharing;

int	ioctl(int, unsigned long, ...);

static const char *
find_answer(const struct perf_event_attr *attr, int cpu)
{
	const char	*rule = getenv("FAKE_PERF"), *equals;
	char		 key[80], pattern[80];

	snprintf(key, sizeof(key), "%u:%llx@%d", attr->type,
	    (unsigned long long)attr->config, cpu);
	while (rule != NULL && (equals = strchr(rule, '=')) != NULL) {
		rule += strspn(rule, " ");
		snprintf(pattern, sizeof(pattern), "%.*s", (int)(equals - rule),
		    rule);
		if (fnmatch(pattern, key, 0) == 0)
			return equals + 1;
		rule = strchr(equals, ' ');
	}
	return NULL;
}

static int
is_denied(const struct perf_event_attr *attr, long pid)
{
	const char	*level = getenv("FAKE_PARANOID");

	return level != NULL &&
	    (*level > '2' || !attr->exclude_kernel || (int)pid == -1);
}

static long
open_fake(const struct perf_event_attr *attr, const char *answer, int cpu,
    int leader)
{
	static int	tries;
	int		fd;

	if (*answer == 'h')
		answer = attr->exclude_guest ? "cpu" : "e95";
	if (*answer == 'o')
		answer = tries++ == 0 ? "e22" : "cpu";
	if (*answer == 'e' && answer[1] != 'v') {
		errno = (int)strtol(answer + 1, NULL, 10);
		return -1;
	}
	if ((fd = open("/dev/null", O_RDONLY | O_CLOEXEC)) == -1)
		return -1;
	if (fd >= FDS_MAX)
		abort();
	fakes[fd] = (struct fake){ answer, cpu, 0, 0,
	    (attr->read_format & PERF_FORMAT_GROUP) != 0 };
	nsharing += *answer == 's';
	if (leader != -1) {
		while (fakes[leader].next != 0)
			leader = fakes[leader].next;
		fakes[leader].next = fd;
		fakes[fd].place = fakes[leader].place + 1;
	}
	return fd;
}

long
syscall(long number, ...)
{
	const struct perf_event_attr	*attr;
	const char			*answer;
	va_list				 ap;
	long				 a[5];
	int				 i;

	va_start(ap, number);
	attr = va_arg(ap, const struct perf_event_attr *);
	for (i = 0; i < 5; i++)
		a[i] = va_arg(ap, long);
	va_end(ap);
	if (number == SYS_perf_event_open && is_denied(attr, a[0])) {
		errno = EACCES;
		return -1;
	}
	if (number == SYS_perf_event_open &&
	    (answer = find_answer(attr, (int)a[1])) != NULL)
		return open_fake(attr, answer, (int)a[1], (int)a[2]);
	return REAL(syscall)(number, attr, a[0], a[1], a[2], a[3], a[4]);
}

static void
values(const struct fake *f, uint64_t v[3])
{
	struct timespec	 now;
	const char	*s = f->answer;
	char		*end;
	uint64_t	 room;
	int		 i;

	if (*s == 'c' || *s == 'a') {
		clock_gettime(CLOCK_MONOTONIC, &now);
		v[0] = (uint64_t)f->cpu + 1 + (*s == 'a' ? 10 * f->place : 0);
		v[1] = v[2] = (uint64_t)now.tv_sec * 1000000000 +
		    (uint64_t)now.tv_nsec;
	} else if (*s == 's') {
		room = strtoull(s + strlen("share"), NULL, 10);
		v[1] = 1000;
		v[0] = v[2] = nsharing <= room ? 1000 : 1000 * room / nsharing;
	} else
		for (i = 0; i < 3; i++, s = end + 1)
			v[i] = strtoull(s, &end, 10);
}

static int
is_fake(int fd)
{
	return fd >= 0 && fd < FDS_MAX && fakes[fd].answer != NULL;
}

ssize_t
read(int fd, void *buf, size_t size)
{
	uint64_t	*words = buf, v[3];
	size_t		 n = 0;

	if (!is_fake(fd))
		return REAL(read)(fd, buf, size);
	if (*fakes[fd].answer == 'e')
		return 0;
	values(&fakes[fd], words);
	if (!fakes[fd].grouped)
		return sizeof(v);
	/* Whichever member is asked, the answer is about the leader. */
	if (*fakes[fd].answer == 'a')
		words[3 + n++] = (uint64_t)fakes[fd].cpu + 1;
	else
		for (; fd != 0; fd = fakes[fd].next) {
			values(&fakes[fd], v);
			words[3 + n++] = v[0];
		}
	words[0] = n;
	return (ssize_t)((3 + n) * sizeof(*words));
}

int
ioctl(int fd, unsigned long request, ...)
{
	va_list	 ap;
	void	*argument;

	va_start(ap, request);
	argument = va_arg(ap, void *);
	va_end(ap);
	return is_fake(fd) ? 0 : REAL(ioctl)(fd, request, argument);
}

pid_t
waitpid(pid_t pid, int *status, int options)
{
	const char	*path = getenv("FAKE_PAUSE");

	while (path != NULL && access(path, F_OK) == -1)
		usleep(5000);
	return REAL(waitpid)(pid, status, options);
}

int
close(int fd)
{
	if (is_fake(fd)) {
		nsharing -= *fakes[fd].answer == 's';
		fakes[fd].answer = NULL;
	}
	return REAL(close)(fd);
}
