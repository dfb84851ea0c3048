/* SPDX-License-Identifier: ISC */

/* The machine as a guest has it, and the checks that need a real kernel. */

#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "check.h"
#include "counter.h"

#define NOBODY		65534
#define NWORKERS	8
#define NCALLS		100000

static int	device, readonly, readwrite, control, reports[3];

static int
must_open(const char *path, int flags)
{
	int fd;

	if ((fd = open(path, flags)) == -1)
		err(1, "%s", path);
	return fd;
}

static void
put(int fd, const char *text)
{
	if (write(fd, text, strlen(text)) == -1)
		err(1, "write \"%s\"", text);
}

static void
put_file(const char *path, const char *text)
{
	int fd = must_open(path, O_WRONLY);

	put(fd, text);
	close(fd);
}

static void
open_device(void)
{
	device = readwrite = must_open(_PATH_PCTR, O_RDWR);
	readonly = must_open(_PATH_PCTR, O_RDONLY);
}

void
machine_start(void)
{
	open_device();
	control = must_open("/proc/pmu/ctl", O_WRONLY);
	reports[MODEL_COUNTERS] = must_open("/proc/pmu/counters", O_RDONLY);
	reports[MODEL_REGS] = must_open("/proc/pmu/regs", O_RDONLY);
	reports[MODEL_STATS] = must_open("/proc/pmu/stats", O_RDONLY);
}

void
machine_finish(void)
{
}

int
request(unsigned long cmd, void *data)
{
	return ioctl(device, cmd, data) == -1 ? errno : 0;
}

void
set_rights(int writable, int privileged)
{
	device = writable ? readwrite : readonly;
	EXPECT(0, seteuid(privileged ? 0 : NOBODY));
}

void
model_do(const char *line)
{
	put(control, line);
}

void
model_show(int which, char *buffer)
{
	ssize_t size = pread(reports[which], buffer, MODEL_REPORTSIZE - 2, 0);

	EXPECT(1, size > 0);
	buffer[size] = '\0';
}

void
set_online(unsigned int cpu, int on)
{
	char path[64];

	snprintf(path, sizeof(path), "/sys/devices/system/cpu/cpu%u/online",
	    cpu);
	put_file(path, on ? "1" : "0");
}

void
suspend(void)
{
	put_file("/sys/power/pm_test", "core");
	put_file("/sys/power/mem_sleep", "deep");
	put_file("/sys/power/state", "mem");
}

/* With one counter standing, the next rdpmc is a poll's. */
void
await_poll(void)
{
	uint64_t before = pmu_stat("rdpmcs");

	do
		pass_time(4);
	while (pmu_stat("rdpmcs") == before);
}

void
pass_time(unsigned int ms)
{
	usleep(1000 * ms);
}

uint64_t
milliseconds(void)
{
	struct timespec ts;

	clock_gettime(CLOCK_MONOTONIC, &ts);
	return (uint64_t)ts.tv_sec * 1000 + (uint64_t)ts.tv_nsec / 1000000;
}

/* Linux's own driver has the PMU, and counts right on it. */
static void
perf_counts(void)
{
	uint64_t value;
	int fd = open_counter(PERF_TYPE_HARDWARE, 0, 0, -1, 0);

	EXPECT(1, fd != -1);
	pmu("inject 0 %s 12345 u",
	    info.pi_pmu[0].pp_family == PCTR_FAM_AMD ? "0x76" :
	    is("p6") ? "0x79" : "0x3c");
	EXPECT(sizeof(value), read(fd, &value, sizeof(value)));
	EXPECT(12345, value);
	EXPECT(EBUSY, select_events(BIT(0), 0));
	EXPECT(is("clearwaterforest") ? PCTR_WHY_SHARED : PCTR_WHY_RESERVED,
	    last_select.pe_refusal);
	close(fd);
	pmu("clear");
}

/* Each in turn has the PMU, and the other is turned away. */
static void
take_turns(void)
{
	int turn;

	for (turn = 0; turn < 2; turn++) {
		perf_counts();
		EXPECT(0, select_events(all_events(), 0));
		EXPECT(-1, open_counter(PERF_TYPE_HARDWARE, 0, 0, -1, 0));
		EXPECT(EBUSY, errno);
		inject(0, 0, 777);
		read_all();
		EXPECT(777, total(0));
		EXPECT(SOUND, counts[0][0].pc_flags);
		EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	}
	perf_counts();
}

/* Perf cannot be kept out, so the driver stays out even when perf is idle. */
static void
never_shares(void)
{
	EXPECT(EBUSY, select_events(BIT(0), 0));
	EXPECT(PCTR_WHY_SHARED, last_select.pe_refusal);
	perf_counts();
}

static void
watchdog(void)
{
	EXPECT(EBUSY, select_events(BIT(0), 0));
	EXPECT(PCTR_WHY_RESERVED, last_select.pe_refusal);
	put_file("/proc/sys/kernel/nmi_watchdog", "0");
	take_turns();
}

/* Root with every capability but the two cannot program; either is enough. */
static void
capabilities(void)
{
	const uint64_t admin = BIT(21), perfmon = BIT(38);
	const uint64_t sets[] = { ~(admin | perfmon), perfmon, admin, EVERY };
	uint32_t header[2] = { 0x20080522, 0 };
	struct {
		uint32_t	effective, permitted, inheritable;
	} half[2];
	size_t i;

	EXPECT(0, syscall(SYS_capget, header, half));
	for (i = 0; i < NITEMS(sets); i++) {
		half[0].effective = half[0].permitted & (uint32_t)sets[i];
		half[1].effective = half[1].permitted &
		    (uint32_t)(sets[i] >> 32);
		EXPECT(0, syscall(SYS_capset, header, half));
		EXPECT(i == 0 ? EPERM : 0, select_events(BIT(0), 0));
		EXPECT(i == 0 ? EPERM : 0, on_slots(PCIOCSTOP, EVERY));
	}
}

/* Every other time with counters standing, and the poll hard at work. */
static void
reloads(void)
{
	int i, module = must_open("pctr.ko", O_RDONLY);

	EXPECT(-1, syscall(SYS_delete_module, "pctr", O_NONBLOCK));
	for (i = 0; i < 200; i++) {
		if (i % 2 == 1)
			EXPECT(0, select_events(all_events(), 0));
		close(readonly);
		close(readwrite);
		EXPECT(0, syscall(SYS_delete_module, "pctr", O_NONBLOCK));
		EXPECT(0, syscall(SYS_finit_module, module, "poll_ms=1", 0));
		open_device();
	}
	expect_as_found();
	perf_counts();
}

/*
 * Before it zeroes or stops slots, a worker claims them and then advances
 * their epochs.  Two readings of a slot must be in order if it was unclaimed
 * before the first, and its epoch has not moved by the end of the second.
 */
static struct {
	atomic_uint	calls, compared, done;
	atomic_uint	epoch[MAXEVENT];
	atomic_uint	claimed[NWORKERS];
} *board;

static void
share_board(void)
{
	board = mmap(NULL, sizeof(*board), PROT_READ | PROT_WRITE,
	    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	EXPECT(1, board != MAP_FAILED);
}

static void
worker_reads(void)
{
	static struct pctr_count last[MAXEVENT][MAXCPU];
	static unsigned int last_epoch[MAXEVENT];
	static uint64_t comparable;
	unsigned int claimed = 0, cpu, epoch[MAXEVENT], n;
	uint64_t standing;

	for (n = 0; n < nevents; n++)
		epoch[n] = board->epoch[n];
	for (n = 0; n < NWORKERS; n++)
		claimed |= board->claimed[n];
	standing = read_all();
	for (n = 0; n < nevents; n++) {
		if ((comparable & BIT(n)) && board->epoch[n] == last_epoch[n]) {
			EXPECT(BIT(n), standing & BIT(n));
			for (cpu = 0; cpu < ncpus; cpu++) {
				EXPECT(1, counts[n][cpu].pc_value >=
				    last[n][cpu].pc_value);
				EXPECT(0,
				    counts[n][cpu].pc_flags & PCTR_DISTURBED);
			}
			board->compared += total(n) != 0;
		}
		memcpy(last[n], counts[n], sizeof(last[n]));
		last_epoch[n] = epoch[n];
	}
	comparable = standing & ~(uint64_t)claimed;
}

static void
worker_resets(unsigned int self, unsigned long cmd, uint64_t slots)
{
	unsigned int n;
	int error;

	board->claimed[self] = (unsigned int)slots;
	for (n = 0; n < nevents; n++)
		board->epoch[n] += slots >> n & 1;
	error = on_slots(cmd, slots);
	EXPECT(1, error == 0 || error == ENOENT);
	board->claimed[self] = 0;
}

static pid_t
start_worker(unsigned int self)
{
	uint64_t slot;
	uint32_t kind;
	pid_t pid;
	int error;

	board->claimed[self] = 0;
	EXPECT(1, (pid = fork()) != -1);
	if (pid != 0)
		return pid;
	random_seed((uint64_t)getpid());
	while (board->calls++ < NCALLS) {
		slot = BIT(random32() % nevents);
		if ((kind = random32() % 256) == 0)
			worker_resets(self, PCIOCSTOP, EVERY);
		else if (kind < 64)
			worker_resets(self, kind < 48 ? PCIOCSTOP : PCIOCZERO,
			    slot);
		else if (kind < 96) {
			error = select_events(slot, kind < 95 ? 0x1 : 0);
			EXPECT(1, error == 0 || (error == EBUSY &&
			    last_select.pe_refusal == PCTR_WHY_TAKEN));
		} else
			worker_reads();
	}
	_exit(0);
}

static void
reap(pid_t pid)
{
	int status;

	EXPECT(pid, waitpid(pid, &status, 0));
	EXPECT(1, status == 0 || status == SIGKILL);
}

/* Nothing is lost of a program that runs until it is frozen. */
static void
busy_sleep(void)
{
	pid_t pid;

	share_board();
	EXPECT(0, select_events(BIT(0), 0));
	EXPECT(1, (pid = fork()) != -1);
	if (pid == 0) {
		for (; !board->done; board->calls++)
			inject(0, 0, 1);
		_exit(0);
	}
	while (board->calls == 0)
		pass_time(1);
	suspend();
	board->done = 1;
	reap(pid);
	read_all();
	EXPECT(board->calls, total(0));
	EXPECT(SOUND, counts[0][0].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
}

static void
stress(void)
{
	pid_t workers[NWORKERS];
	unsigned int n, rounds;

	share_board();
	pmu("rate all %s 1000000 u", events[0]->code);
	pmu("rate all %s 1000 u", events[1]->code);
	for (n = 0; n < NWORKERS; n++)
		workers[n] = start_worker(n);
	for (rounds = 0; board->calls < NCALLS; rounds++) {
		set_online(1, 0);
		pass_time(300);
		set_online(1, 1);
		n = rounds % NWORKERS;
		kill(workers[n], SIGKILL);
		reap(workers[n]);
		workers[n] = start_worker(n);
	}
	for (n = 0; n < NWORKERS; n++)
		reap(workers[n]);
	pmu("rate off");
	EXPECT(1, rounds > 0 && board->compared > 1000);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
	perf_counts();
}

const struct check machine_checks[] = {
	{ "take_turns", take_turns },
	{ "never_shares", never_shares },
	{ "watchdog", watchdog },
	{ "capabilities", capabilities },
	{ "reloads", reloads },
	{ "busy_sleep", busy_sleep },
	{ "stress", stress },
	{ NULL, NULL }
};
