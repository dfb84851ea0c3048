/* SPDX-License-Identifier: ISC */

/*
 * What it costs to read eight events on every CPU.  Under QEMU's -icount a
 * nanosecond is an instruction, whichever CPU runs it.  Prints the median for
 * the ioctl, for perf with a read for each event, and for perf with one for
 * each CPU's group.
 */

#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <dev/pctr/pctr.h>

#include "counter.h"

#define NEVENTS		8
#define MAXCPU		8
#define ROUNDS		101

static const uint16_t codes[NEVENTS] = {
	0x412e, 0x4f2e, 0x00c4, 0x00c5, 0x01c4, 0x01c5, 0x01ae, 0x02c2
};

static int	device, fds[MAXCPU][NEVENTS], ncpus;

static void
read_nothing(void)
{
}

static void
read_driver(void)
{
	struct pctr_count counts[MAXCPU * NEVENTS];
	struct pctr_read pr = { 0, (uintptr_t)counts, 0, NEVENTS, MAXCPU };

	if (ioctl(device, PCIOCREAD, &pr) == -1)
		err(1, "PCIOCREAD");
}

static void
read_perf(int each)
{
	uint64_t values[1 + NEVENTS];
	int cpu, i;

	for (cpu = 0; cpu < ncpus; cpu++)
		for (i = 0; i < each; i++)
			if (read(fds[cpu][i], values, sizeof(values)) <= 0)
				err(1, "read");
}

static void
read_singly(void)
{
	read_perf(NEVENTS);
}

static void
read_groups(void)
{
	read_perf(1);
}

static int
compare(const void *a, const void *b)
{
	return (*(const long *)a > *(const long *)b) -
	    (*(const long *)a < *(const long *)b);
}

static long
cost(void (*reader)(void))
{
	struct timespec start, end;
	long costs[ROUNDS];
	int i;

	for (i = 0; i < ROUNDS; i++) {
		clock_gettime(CLOCK_MONOTONIC, &start);
		reader();
		clock_gettime(CLOCK_MONOTONIC, &end);
		costs[i] = (end.tv_sec - start.tv_sec) * 1000000000 +
		    end.tv_nsec - start.tv_nsec;
	}
	qsort(costs, ROUNDS, sizeof(*costs), compare);
	return costs[ROUNDS / 2];
}

/* The model's own work counts too, so give it as little as can be. */
static void
stop_ticking(void)
{
	int fd = open("/proc/pmu/ctl", O_WRONLY);

	if (fd == -1 || write(fd, "tick 0", 6) == -1)
		err(1, "/proc/pmu/ctl");
	close(fd);
}

static long
driver_cost(void)
{
	static struct pctr_slot slots[NEVENTS];
	struct pctr_select pe = {
		.pe_slots = (uintptr_t)slots,
		.pe_nslots = NEVENTS,
	};
	uint64_t all = ~(uint64_t)0;
	long result;
	uint16_t i;

	for (i = 0; i < NEVENTS; i++) {
		slots[i].pt_number = slots[i].pt_sel[0].ps_counter = i;
		slots[i].pt_nsel = 1;
		slots[i].pt_sel[0].ps_word = codes[i] | PCTR_U;
	}
	if ((device = open(_PATH_PCTR, O_RDWR)) == -1 ||
	    ioctl(device, PCIOCSELECT, &pe) == -1)
		err(1, "%s", _PATH_PCTR);
	stop_ticking();
	result = cost(read_driver);
	if (ioctl(device, PCIOCSTOP, &all) == -1)
		err(1, "PCIOCSTOP");
	return result;
}

static long
perf_cost(int grouped)
{
	long result;
	int cpu, i;

	for (cpu = 0; cpu < ncpus; cpu++)
		for (i = 0; i < NEVENTS; i++)
			if ((fds[cpu][i] = open_counter(PERF_TYPE_RAW, codes[i],
			    cpu, grouped && i > 0 ? fds[cpu][0] : -1,
			    grouped ? PERF_FORMAT_GROUP : 0)) == -1)
				err(1, "perf_event_open");
	result = cost(grouped ? read_groups : read_singly);
	for (cpu = 0; cpu < ncpus; cpu++)
		for (i = 0; i < NEVENTS; i++)
			close(fds[cpu][i]);
	return result;
}

int
main(void)
{
	long clock = cost(read_nothing), driver, singly;

	ncpus = (int)sysconf(_SC_NPROCESSORS_ONLN);
	driver = driver_cost() - clock;
	singly = perf_cost(0) - clock;
	printf("%d %ld %ld %ld\n", ncpus, driver, singly, perf_cost(1) - clock);
	return 0;
}
