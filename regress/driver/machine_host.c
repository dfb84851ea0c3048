/* SPDX-License-Identifier: ISC */

/*
 * An attachment for the host: four CPUs of the model, and a clock that the
 * checks move.  It holds the core to the contract of pctr_os.h.  $POSE changes
 * the machine before the driver starts.
 */

#include <err.h>
#include <stdlib.h>
#include <unistd.h>

#include <dev/pctr/pctr_os.h>

#include "check.h"

#define NCPUS		4
#define NOWHERE		NCPUS
#define MSEC		1000000

static struct model model;
static const char *pose;
static uint64_t	now;
static uint32_t	here = NOWHERE, online, period, refusal;
static unsigned int allocations, interrupts[NCPUS];
static int	locked, reserved, rights = PCTR_WRITABLE | PCTR_PRIVILEGED;

/* The values written to MSRs, oldest first. */
static uint64_t	written[256];
static size_t	nwritten;

static int
posing(const char *name)
{
	return pose != NULL && strcmp(pose, name) == 0;
}

/* Registers that a machine can count without. */
static int
withheld(uint32_t msr)
{
	return posing("spartan") && (msr == 0x345 || msr == 0x390 ||
	    msr == 0xc0000302 || msr == 0xc001100c ||
	    (is("clearwaterforest") && msr == 0xc1));
}

static struct pctr_cpuid
host_cpuid(uint32_t leaf, uint32_t subleaf)
{
	uint32_t r[4] = { 0 };

	EXPECT(1, here != NOWHERE);
	model_cpuid(&model, here, leaf, subleaf, r);
	if (leaf == 1)
		r[2] |= 1U << 31;	/* under a hypervisor */
	if (leaf == 1 && posing("nehalem"))
		r[0] = 0x106a5;
	if (leaf == 1 && posing("pentiumpro"))
		r[0] = 0x617;
	if (leaf == 7 && subleaf == 0 && posing("tsx"))
		r[3] |= 1U << 13;
	if (leaf == 0xa && posing("eventless"))
		r[1] = 0x7f;
	if (leaf == 0xa && posing("kvm"))
		r[0] = (r[0] & ~0xffU) | 2;
	return (struct pctr_cpuid){ r[0], r[1], r[2], r[3] };
}

static int
host_rdmsr(uint32_t msr, uint64_t *value)
{
	EXPECT(1, here != NOWHERE);
	return withheld(msr) ? -1 : model_rdmsr(&model, here, msr, value);
}

static int
host_wrmsr(uint32_t msr, uint64_t value)
{
	EXPECT(1, here != NOWHERE && reserved && model_owns(msr));
	if (nwritten < NITEMS(written))
		written[nwritten++] = value;
	if (msr == 0x1a7 && posing("kvm"))
		return 0;
	/* Every write to a counter is taken as 32 bits with a sign. */
	if ((msr - 0x4c1 < 8 || msr - 0x309 < 3) && posing("kvm"))
		value = (uint64_t)(int32_t)value & (BIT(48) - 1);
	return withheld(msr) ? -1 : model_wrmsr(&model, here, msr, value);
}

const struct pctr_bus pctr_os_bus = { host_cpuid, host_rdmsr, host_wrmsr };

uint64_t
pctr_os_rdpmc(uint32_t index)
{
	uint64_t value;

	EXPECT(0, model_rdpmc(&model, here, index, &value));
	return value;
}

void
pctr_os_lock(void)
{
	EXPECT(0, locked++);
}

void
pctr_os_unlock(void)
{
	EXPECT(1, locked--);
}

void *
pctr_os_alloc(size_t size)
{
	EXPECT(0, locked);
	allocations++;
	return calloc(1, size);
}

void
pctr_os_free(void *p)
{
	allocations--;
	free(p);
}

static int
bad_address(uint64_t start, size_t size)
{
	uint64_t page = (uint64_t)getpagesize();

	EXPECT(0, locked);
	return size != 0 && (start < page || start >= BIT(56) ||
	    (start + size > ADDRESS(hole) && start < ADDRESS(hole) + page));
}

int
pctr_os_copyin(uint64_t from, void *to, size_t size)
{
	if (bad_address(from, size))
		return EFAULT;
	if (size != 0)
		memcpy(to, (void *)(uintptr_t)from, size);
	return 0;
}

int
pctr_os_copyout(const void *from, uint64_t to, size_t size)
{
	if (bad_address(to, size))
		return EFAULT;
	memcpy((void *)(uintptr_t)to, from, size);
	return 0;
}

uint64_t
pctr_os_nanotime(void)
{
	return now;
}

uint64_t
pctr_os_tsc(void)
{
	return now + 1;
}

void
pctr_os_schedule(uint32_t ms)
{
	period = ms;
}

uint32_t
pctr_os_reserve(const struct pctr_bank *bank)
{
	EXPECT(1, !reserved && model_owns(bank->bk_selector));
	reserved = refusal == 0;
	return refusal;
}

void
pctr_os_release(const struct pctr_bank *bank)
{
	(void)bank;
	EXPECT(1, reserved--);
}

void
pctr_os_run(uint32_t cpu, void (*fn)(void *), void *arg)
{
	EXPECT(1, locked && (online >> cpu & 1));
	interrupts[here = cpu]++;
	fn(arg);
	here = NOWHERE;
}

static void
fold_here(void *unused)
{
	(void)unused;
	pctr_cpu_fold(here);
}

void
pctr_os_fold(void)
{
	uint32_t cpu;

	for (cpu = 0; cpu < NCPUS; cpu++)
		if (pctr_cpu_counting(cpu))
			pctr_os_run(cpu, fold_here, NULL);
}

void
machine_start(void)
{
	unsigned int cpu;

	pose = getenv("POSE");
	EXPECT(0, model_init(&model, personality, NCPUS));
	if (posing("hidden"))
		pmu("hypervisor hide");
	EXPECT(0, pctr_attach(NCPUS));
	for (cpu = 0; cpu < (posing("alone") ? 1 : NCPUS); cpu++)
		set_online(cpu, 1);
}

/* With events standing, unloading must leave nothing. */
void
machine_finish(void)
{
	select_events(BIT(0), 0);
	pctr_halt();
	pctr_detach();
	EXPECT(0, allocations | reserved | period);
}

int
request(unsigned long cmd, void *data)
{
	if (bad_address(ADDRESS(data), cmd >> 16 & 0xff))
		return EFAULT;
	return pctr_ioctl(cmd, data, rights);
}

void
set_rights(int writable, int privileged)
{
	rights = (writable ? PCTR_WRITABLE : 0) |
	    (privileged ? PCTR_PRIVILEGED : 0);
}

void
model_do(const char *line)
{
	if (model_command(&model, 0, line) != 0)
		errx(1, "the model refuses \"%s\"", line);
}

void
model_show(int which, char *buffer)
{
	model_report(&model, which, buffer, MODEL_REPORTSIZE - 1);
}

void
set_online(unsigned int cpu, int on)
{
	if (!on)
		pctr_cpu_down(cpu);
	model_power(&model, cpu, on);
	online = (online & ~(1U << cpu)) | (uint32_t)on << cpu;
	if (on)
		pctr_cpu_up(cpu);
}

void
suspend(void)
{
	unsigned int cpu;

	for (cpu = 1; cpu < NCPUS; cpu++)
		set_online(cpu, 0);
	pctr_sleep(here = 0, 1);
	pmu("reset all");
	pctr_sleep(0, 0);
	here = NOWHERE;
	for (cpu = 1; cpu < NCPUS; cpu++)
		set_online(cpu, 1);
}

void
await_poll(void)
{
	EXPECT(1, period != 0);
	pass_time(period);
	period = 0;
	pctr_poll();
}

void
pass_time(unsigned int ms)
{
	now += (uint64_t)ms * MSEC;
}

uint64_t
milliseconds(void)
{
	return now / MSEC;
}

/* The poll runs only while events stand; a late one marks the counts. */
static void
polling(void)
{
	int narrow = info.pi_pmu[0].pp_width == 40 && !is("p5");

	EXPECT(0, period);
	EXPECT(0, select_events(BIT(0), 0));
	EXPECT(narrow ? 5000 : 60000, period);
	pass_time(2 * period);
	read_all();
	EXPECT(SOUND, counts[0][1].pc_flags);
	pass_time(narrow ? 20000 : 32 * 60000);
	read_all();
	EXPECT(SOUND | PCTR_DISTURBED, counts[0][1].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	EXPECT(0, period);
}

/* A read interrupts a counting CPU once, and nothing troubles the others. */
static void
quiet(void)
{
	memset(interrupts, 0, sizeof(interrupts));
	EXPECT(0, select_events(all_events(), 0xa));
	interrupts[1] = interrupts[3] = 0;
	read_all();
	EXPECT(1, interrupts[1] == 1 && interrupts[3] == 1);
	await_poll();
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	EXPECT(0, interrupts[0] + interrupts[2]);
}

static void
unreserved(void)
{
	refusal = PCTR_WHY_RESERVED;
	EXPECT(EBUSY, select_events(all_events(), 0));
	EXPECT(PCTR_WHY_RESERVED, last_select.pe_refusal);
	refusal = 0;
	expect_as_found();
}

/* Firmware takes the counter while the CPU is away. */
static void
usurped(void)
{
	EXPECT(0, select_events(BIT(0), 0));
	set_online(1, 0);
	model_power(&model, 1, 1);
	pmu("firmware 1");
	set_online(1, 1);
	read_all();
	EXPECT(SOUND | PCTR_DISTURBED, counts[0][1].pc_flags);
	EXPECT(0, on_slots(PCIOCZERO, EVERY));
	EXPECT(0, select_events(BIT(1), 0));
	read_all();
	EXPECT(SOUND | PCTR_DISTURBED, counts[0][1].pc_flags);
	EXPECT(SOUND, counts[1][1].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	pmu("reset 1");
}

/* Intel's three events come before the real one, and are not counted. */
static void
nehalem(void)
{
	static const uint64_t order[] = {
		0x4300b5, 0x4300d2, 0x4300b1, 0xf, 0x4100c5
	};
	size_t i, next = 0;

	EXPECT(0, select_events(BIT(0), 0x1));
	inject(0, 0, 17);
	nwritten = 0;
	EXPECT(0, select_word(1, 0xc5 | PCTR_U));
	for (i = 0; i < nwritten && next < NITEMS(order); i++)
		next += written[i] == order[next];
	EXPECT(NITEMS(order), next);
	read_all();
	EXPECT(17, total(0));
	EXPECT(SOUND, counts[0][0].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
}

/* A hypervisor ignores writes to a second register. */
static void
dropped(void)
{
	EXPECT(EIO, select_events(all_events(), 0));
	expect_as_found();
}

/* What does not need that register counts, on both kinds of counter. */
static void
cut_short(void)
{
	EXPECT(0, select_events(BIT(0) | BIT(4), 0));
	inject(0, 1, 5000000000);
	inject(4, 1, 7);
	read_all();
	EXPECT(5000000000, total(0));
	EXPECT(7, total(4));
	EXPECT(SOUND, counts[0][1].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
}

/* Another user of the PMU has gone, and left its registers set but idle. */
static void
leftovers(void)
{
	static char before[MODEL_REPORTSIZE], after[MODEL_REPORTSIZE];

	pmu("poke 1 0x186 0x13003c");
	pmu("poke 1 0xc1 0xffffff00");
	pmu("poke 1 0x1a7 0x10002");
	pmu("poke 1 0x38d 0x888");
	pmu("poke 1 0x38f 0x500000006");
	model_show(MODEL_REGS, before);
	pmu("clear");
	EXPECT(0, select_events(BIT(0) | BIT(2), 0));
	inject(0, 1, 1000);
	inject(2, 1, 30);
	read_all();
	EXPECT(1000, total(0));
	EXPECT(30, total(2));
	EXPECT(SOUND, counts[0][1].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	model_show(MODEL_REGS, after);
	EXPECT(0, strcmp(before, after));
	/* Putting back the interrupt bit was right. */
	pmu("reset 1");
	pmu("clear");
}

static void
no_counter3(void)
{
	EXPECT(0x77, info.pi_pmu[0].pp_counters);
	EXPECT(EINVAL, select_word(3, 0xc4 | PCTR_U));
}

static void
no_rdpmc(void)
{
	EXPECT(0, select_events(BIT(0), 0));
	inject(0, 1, 3);
	read_all();
	EXPECT(3, total(0));
	EXPECT(0, pmu_stat("rdpmcs"));
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
}

const struct check machine_checks[] = {
	{ "polling", polling },
	{ "quiet", quiet },
	{ "unreserved", unreserved },
	{ "usurped", usurped },
	{ "nehalem", nehalem },
	{ "dropped", dropped },
	{ "cut_short", cut_short },
	{ "leftovers", leftovers },
	{ "no_counter3", no_counter3 },
	{ "no_rdpmc", no_rdpmc },
	{ NULL, NULL }
};
