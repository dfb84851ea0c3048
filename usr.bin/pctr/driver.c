/* SPDX-License-Identifier: ISC */

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include "machine.h"
#include "perf.h"
#include "source.h"

#if defined(__i386__) || defined(__x86_64__)
#define NO_DRIVER	"the driver is not loaded; see pctr(4)"
#else
#define NO_DRIVER	"the driver is for x86 only; perf serves this machine"
#endif

static int		device = -1;
static struct pctr_info	info;
static int		firmware_counter = -1;

static int
call(unsigned long request, void *argument)
{
	/* glibc takes a long and musl an int; the kernel reads 32 bits. */
	return ioctl(device, (unsigned int)request, argument);
}

const struct pctr_info *
driver_open(void)
{
	static int	error;

	if (device == -1 && error == 0) {
		if ((device = open(_PATH_PCTR, O_RDWR | O_CLOEXEC)) == -1 &&
		    errno == EACCES)
			device = open(_PATH_PCTR, O_RDONLY | O_CLOEXEC);
		if (device == -1 || call(PCIOCINFO, &info) == -1)
			error = errno == EPERM ? EACCES : errno;
		else if (info.pi_abi != PCTR_ABI)
			error = EPROTO;
	}
	if (error == 0)
		return &info;
	if (error == ENXIO || error == ENODEV)
		error = ENOENT;
	set_failure("%s: %s", _PATH_PCTR,
	    error == ENOENT ? NO_DRIVER :
	    error == EACCES ? "permission denied; run pctr as root, or see "
	    "pctr(4) to let a group read" :
	    error == EPROTO ? "the driver is of another release; load the "
	    "one that came with this pctr" : strerror(error));
	errno = error;
	return NULL;
}

void
driver_describe_machine(void)
{
	if (driver_open() != NULL && info.pi_ntypes > 0)
		machine_use_driver(&info);
}

/* A CPU that it is selected on has a reading, unless it never was online. */
static void
take_counts(struct counter *c, const struct pctr_count *count,
    const struct pctr_read *request)
{
	struct cpuset	*cpus = xcalloc(1, sizeof(*cpus));
	int		 cpu;

	c->cpus = cpus;
	c->readings = xcalloc(request->pr_ncpus, sizeof(*c->readings));
	for (cpu = 0; cpu < (int)request->pr_ncpus; cpu++) {
		if (count->pc_flags & PCTR_SELECTED)
			cpuset_add(cpus, cpu);
		if (count->pc_flags & (PCTR_COUNTED | PCTR_DISTURBED))
			c->readings[c->nreadings++] = (struct reading){
			    .count = count->pc_value, .cpu = cpu,
			    .status = count->pc_flags & PCTR_DISTURBED ?
			    DISTURBED : COUNTED };
		count += request->pr_nslots;
	}
}

static int
driver_read(struct counters *list)
{
	struct pctr_slot	 slots[PCTR_MAXSLOT];
	struct pctr_count	*counts;
	struct pctr_read	 request;
	struct event_list	 events = { 0 };
	struct counter		*c;
	size_t			 i;

	if (driver_open() == NULL)
		return errno == ENOENT ? 0 : -1;
	counts = xcalloc((size_t)PCTR_MAXSLOT * info.pi_ncpus, sizeof(*counts));
	request = (struct pctr_read){ .pr_slots = (uintptr_t)slots,
	    .pr_counts = (uintptr_t)counts, .pr_nslots = PCTR_MAXSLOT,
	    .pr_ncpus = info.pi_ncpus };
	if (call(PCIOCREAD, &request) == -1)
		return fail("%s: %s", _PATH_PCTR, strerror(errno));
	for (i = 0; i < request.pr_nslots; i++) {
		event_from_slot(&events, &slots[i]);
		list->v = xappend(list->v, list->n, sizeof(*list->v));
		c = &list->v[list->n++];
		c->source = &driver_source;
		c->number = slots[i].pt_number;
		c->epoch = slots[i].pt_epoch;
		c->event = events.v[i];
		if (*slots[i].pt_label != '\0')
			c->event.text = xstrdup(slots[i].pt_label);
		c->identity = event_canonical(&c->event);
		c->summary = event_summary(&c->event);
		take_counts(c, counts + i, &request);
	}
	xfree(counts);
	return 0;
}

static const char *
reason(int error, uint32_t refusal)
{
	if (error == EPERM || error == EBADF || error == EACCES)
		return "permission denied; changing the driver's counters "
		    "needs root";
	if (error == EIO)
		return "this CPU refuses a register that the event needs";
	switch (refusal) {
	case PCTR_WHY_TAKEN:
		return "another program has just taken the counter; try again";
	case PCTR_WHY_RESERVED:
		return watchdog_is_on() ? "the NMI watchdog holds the PMU "
		    "(sysctl kernel.nmi_watchdog=0 frees it)" :
		    "a user of perf holds the PMU";
	case PCTR_WHY_SHARED:
		return "this kernel cannot keep perf off this PMU";
	case PCTR_WHY_FIRMWARE:
		return "firmware or another tool is using the counters";
	case PCTR_WHY_NOPMU:
		return "this machine has no PMU that counts";
	default:
		return strerror(error);
	}
}

static int
driver_select(const struct counters *list, bool replace)
{
	struct pctr_slot	 slots[PCTR_MAXSLOT] = { 0 }, *slot = slots;
	const struct counter	*c;
	struct pctr_select	 request = { .pe_slots = (uintptr_t)slots,
	    .pe_nslots = (uint32_t)list->n,
	    .pe_cpus = (uintptr_t)list->v->cpus,
	    .pe_cpusize = list->v->cpus != NULL ? sizeof(struct cpuset) : 0,
	    .pe_flags = replace ? PCTR_REPLACE : 0 };

	firmware_counter = -1;
	for (c = list->v; c < list->v + list->n; c++, slot++) {
		if (c->number >= PCTR_MAXSLOT || c->event.nparts > PCTR_MAXSEL)
			return fail("no slot is free for %s", c->event.text);
		slot->pt_number = c->number;
		for (; slot->pt_nsel < c->event.nparts; slot->pt_nsel++)
			slot->pt_sel[slot->pt_nsel] =
			    c->event.parts[slot->pt_nsel].sel;
		/* Half a name would mislead; the table's will serve. */
		if (strlen(c->event.text) < sizeof(slot->pt_label))
			memcpy(slot->pt_label, c->event.text,
			    strlen(c->event.text) + 1);
	}
	if (call(PCIOCSELECT, &request) == 0)
		return 0;
	if (request.pe_refusal == PCTR_WHY_FIRMWARE)
		firmware_counter = (int)request.pe_counter;
	return fail("%s", reason(errno, request.pe_refusal));
}

int
driver_firmware_counter(void)
{
	return firmware_counter;
}

static int
driver_change(enum change change, const struct counter_numbers *numbers)
{
	uint64_t	mask = 0;
	int		i;

	for (i = 0; i < PCTR_MAXSLOT; i++)
		mask |= (uint64_t)numbers->chosen[i] << i;
	if (call(change == CHANGE_ZERO ? PCIOCZERO : PCIOCSTOP, &mask) == -1)
		return fail("%s: %s", _PATH_PCTR, reason(errno, 0));
	return 0;
}

const struct source driver_source = {
	.read = driver_read,
	.select = driver_select,
	.change = driver_change
};
