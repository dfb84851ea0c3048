/* SPDX-License-Identifier: ISC */

/* Totals are exact, whatever happens to the machine. */

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "check.h"

/* Counters by number, and widths, from the vendors' manuals. */
static const struct {
	const char	*personalities;
	uint32_t	family, version, ngeneral, counters, width;
} pmus[] = {
	{ "p5", PCTR_FAM_P5, 0, 2, 0x3, 40 },
	{ "p6", PCTR_FAM_P6, 0, 2, 0x3, 40 },
	{ "p4 p4ht", PCTR_FAM_P4, 0, 18, 0x3fffd, 40 },
	{ "core", PCTR_FAM_INTEL, 1, 2, 0x3, 40 },
	{ "core2", PCTR_FAM_INTEL, 2, 2, 0x1f, 40 },
	{ "haswellht", PCTR_FAM_INTEL, 3, 4, 0x7f, 48 },
	{ "skylake", PCTR_FAM_INTEL, 4, 4, 0x7f, 48 },
	{ "sapphirerapids alderlake", PCTR_FAM_INTEL, 5, 8, 0xfff, 48 },
	{ "clearwaterforest", PCTR_FAM_INTEL, 6, 8, 0x77ff, 48 },
	{ "k7 k8 amd10h", PCTR_FAM_AMD, 1, 4, 0xf, 48 },
	{ "amd15h amdzen3", PCTR_FAM_AMD, 1, 6, 0x3f, 48 },
	{ "amdzen4 amdzen5", PCTR_FAM_AMD, 2, 6, 0x3f, 48 },
};

static uint64_t
half_range(void)
{
	return BIT(info.pi_pmu[0].pp_width - 1);
}

static void
describe(void)
{
	const struct pctr_pmu *pp = info.pi_pmu;
	size_t i = 0;

	while (!is(pmus[i].personalities))
		EXPECT(1, ++i < NITEMS(pmus));
	EXPECT(PCTR_ABI, info.pi_abi);
	EXPECT(is("alderlake") ? 2 : 1, info.pi_ntypes);
	EXPECT(pmus[i].family, pp->pp_family);
	EXPECT(pmus[i].version, pp->pp_version);
	EXPECT(pmus[i].ngeneral, pp->pp_ngeneral);
	EXPECT(pmus[i].counters, pp->pp_counters);
	EXPECT(pmus[i].width, pp->pp_width);
	EXPECT(ncpus / info.pi_ntypes, pp->pp_ncpus);
	EXPECT(is("p4ht haswellht") ? PCTR_FEAT_SMT : is("clearwaterforest") ?
	    PCTR_FEAT_EQ | PCTR_FEAT_UMASK2 : 0, pp->pp_features);
	if (is("alderlake")) {
		EXPECT(0x40, pp[0].pp_coretype >> 24);
		EXPECT(0x20, pp[1].pp_coretype >> 24);
		EXPECT(6, pp[1].pp_ngeneral);
		EXPECT(0x1ff, pp[1].pp_counters);
	}
}

/* A different amount for each event, CPU and mode. */
static uint64_t
amount(unsigned int n, unsigned int cpu, char mode)
{
	return (mode == 'u' ? 1000003 : 70001) * (n + 1) + 101 * cpu;
}

static void
inject_both_modes(unsigned int n, unsigned int cpu)
{
	const char *code = events[n]->code, *mode, *rest = strchrnul(code, ' ');

	for (mode = "uk"; *mode != '\0'; mode++)
		pmu("inject %u %.*s %" PRIu64 " %c%s", cpu, (int)(rest - code),
		    code, amount(n, cpu, *mode), *mode, rest);
}

static uint64_t
counted(unsigned int n, unsigned int cpu)
{
	const char *mode;
	uint64_t sum = 0;

	for (mode = events[n]->modes; *mode != '\0'; mode++)
		sum += amount(n, cpu, *mode);
	return sum;
}

/* Every event at once, each in its own modes and on each CPU. */
static void
exact(void)
{
	uint64_t want;
	unsigned int cpu, n;
	int spare;

	EXPECT(0, select_events(all_events(), 0));
	for (n = 0; n < nevents; n++)
		for (cpu = 0; cpu < ncpus; cpu++)
			inject_both_modes(n, cpu);
	EXPECT(all_events(), read_all());
	for (n = 0; n < nevents; n++) {
		EXPECT(0, strcmp(events[n]->code, read_slots[n].pt_label));
		for (cpu = 0; cpu < ncpus; cpu++) {
			spare = events[n]->once && cpu % 2 == 1;
			want = counted(n, cpu);
			if (events[n]->once)
				want = spare ? 0 : want + counted(n, cpu + 1);
			EXPECT(want, counts[n][cpu].pc_value);
			EXPECT(spare ? PCTR_SELECTED : SOUND,
			    counts[n][cpu].pc_flags);
		}
	}
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
	expect_wiped();
	EXPECT(0, pmu_stat("faults"));
}

/* Each event past several wraps, and no overflow status left behind. */
static void
wide(void)
{
	uint64_t step = half_range() - 64;
	unsigned int i, n;

	EXPECT(0, select_events(all_events(), 0));
	for (i = 0; i < 7; i++) {
		for (n = 0; n < nevents; n++)
			inject(n, ncpus - 1, step);
		read_all();
	}
	for (n = 0; n < nevents; n++) {
		EXPECT(7 * step, total(n));
		EXPECT(0, counts[n][ncpus - 1].pc_flags & PCTR_DISTURBED);
	}
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
}

/* Selecting, zeroing and stopping one slot leaves each other one alone. */
static void
independent(void)
{
	unsigned int n, other;

	for (n = 0; n < nevents; n++) {
		EXPECT(0, select_events(BIT(n), 0));
		inject(n, 1, 640);
		EXPECT(0, select_events(all_events() & ~BIT(n), 0));
		for (other = 0; other < nevents; other++)
			inject(other, 1, 6400);
		EXPECT(0, on_slots(PCIOCZERO, all_events() & ~BIT(n)));
		read_all();
		for (other = 0; other < nevents; other++)
			EXPECT(other == n ? 7040 : 0, total(other));
		EXPECT(0, on_slots(PCIOCSTOP, all_events() & ~BIT(n)));
		inject(n, 1, 64000);
		EXPECT(BIT(n), read_all());
		EXPECT(71040, total(n));
		EXPECT(0, counts[n][1].pc_flags & PCTR_DISTURBED);
		EXPECT(ENOENT, on_slots(PCIOCSTOP, all_events()));
		EXPECT(ENOENT, on_slots(PCIOCZERO, all_events()));
		EXPECT(0, on_slots(PCIOCSTOP, BIT(n)));
		expect_as_found();
	}
}

static void
some_cpus(void)
{
	EXPECT(0, select_events(BIT(0), 0x2));
	EXPECT(0, select_events(BIT(1), 0x1));
	inject(0, 0, 5);
	inject(0, 1, 60);
	inject(1, 0, 700);
	inject(1, 1, 8000);
	read_all();
	EXPECT(60, total(0));
	EXPECT(700, total(1));
	EXPECT(0, counts[0][0].pc_flags);
	EXPECT(SOUND, counts[0][1].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
}

/* Two slots swap their events, and change their CPUs, in one step. */
static void
replace(void)
{
	struct pctr_slot slots[2];
	uint64_t epoch;

	EXPECT(0, select_events(BIT(0) | BIT(1), 0));
	inject(0, 0, 5);
	read_all();
	epoch = read_slots[0].pt_epoch;
	slot_of(0, &slots[0]);
	slot_of(1, &slots[1]);
	slots[0].pt_number = 1;
	slots[1].pt_number = 0;
	select_flags = PCTR_REPLACE;
	EXPECT(EBUSY, select_slots(slots, 1, 0x2));
	read_all();
	EXPECT(5, total(0));
	EXPECT(epoch, read_slots[0].pt_epoch);

	EXPECT(0, select_slots(slots, 2, 0x2));
	select_flags = 0;
	inject(0, 0, 60);
	inject(0, 1, 700);
	read_all();
	EXPECT(0, total(0));
	EXPECT(700, total(1));
	EXPECT(0, counts[1][0].pc_flags);
	EXPECT(1, read_slots[0].pt_epoch != epoch);
	epoch = read_slots[0].pt_epoch;
	EXPECT(0, on_slots(PCIOCZERO, BIT(0)));
	read_all();
	EXPECT(1, read_slots[0].pt_epoch != epoch);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
}

/* Only the poll keeps up with a thousand wraps. */
static void
unread(void)
{
	uint64_t step = half_range() - 1;
	unsigned int i;

	EXPECT(0, select_events(BIT(1), 0x1));
	for (i = 0; i < 2001; i++) {
		inject(1, 0, step);
		await_poll();
	}
	read_all();
	EXPECT(2001 * step, total(1));
	EXPECT(SOUND, counts[1][0].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
}

static void
expect_totals(uint64_t want)
{
	unsigned int cpu, n;

	EXPECT(all_events(), read_all());
	for (n = 0; n < nevents; n++) {
		EXPECT(want, total(n));
		for (cpu = 0; cpu < ncpus; cpu++)
			EXPECT(0, counts[n][cpu].pc_flags & PCTR_DISTURBED);
	}
}

static void
inject_all(unsigned int cpu, uint64_t count)
{
	unsigned int n;

	for (n = 0; n < nevents; n++)
		inject(n, cpu, count);
}

/* Take a CPU away and back, while it and its neighbour count. */
static void
cycle(unsigned int cpu, unsigned int times)
{
	unsigned int i;

	EXPECT(0, select_events(all_events(), 0));
	for (i = 0; i < times; i++) {
		inject_all(cpu, 6400);
		set_online(cpu, 0);
		inject_all(cpu ^ 1, 64);
		set_online(cpu, 1);
	}
	inject_all(cpu, 640);
	expect_totals(times * 6464 + 640);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
}

static void
hotplug(void)
{
	cycle(1, 100);
}

/* CPU 2 leaves while it counts for a whole core or node. */
static void
handover(void)
{
	cycle(2, 3);
	expect_as_found();
}

/* CPU 1 has never been online; on a hybrid machine, nor has its type. */
static void
newcomer(void)
{
	struct pctr_slot slot;

	slot_of(0, &slot);
	memset(&slot.pt_sel[1], 0, sizeof(slot.pt_sel[1]));
	slot.pt_nsel = 1;
	EXPECT(0, select_slots(&slot, 1, 0));
	read_all();
	EXPECT(PCTR_SELECTED, counts[0][1].pc_flags);
	set_online(1, 1);
	EXPECT(0, on_slots(PCIOCZERO, EVERY));
	inject(0, 1, 4321);
	read_all();
	EXPECT(is("alderlake") ? 0 : 4321, total(0));
	EXPECT(is("alderlake") ? PCTR_SELECTED | PCTR_DISTURBED : SOUND,
	    counts[0][1].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
}

static void
sleeps(void)
{
	unsigned int cpu, i;

	EXPECT(0, select_events(all_events(), 0));
	for (i = 0; i < 3; i++) {
		if (i > 0)
			suspend();
		for (cpu = 0; cpu < ncpus; cpu++)
			inject_all(cpu, 6400);
	}
	expect_totals(3 * 6400 * ncpus);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
}

/* replay_event, whose metric both threads share, and then a threshold. */
static void
p4_replay(void)
{
	struct pctr_slot slot = { .pt_nsel = 1, .pt_sel = { {
	    .ps_word = 0x120002040003a000, .ps_extra = 0x100000002,
	    .ps_extrareg = 0x3f1, .ps_counter = 12 } } };

	EXPECT(0, select_slots(&slot, 1, 0));
	EXPECT(0, select_word(16, 0x0400020400278000));
	pmu("inject all 0x3cc090001 500 u extra=0x100000002");
	pmu("inject all 0x3cc090001 70 u extra=0x100000001");
	pmu("inject all 0x3b8020001 300 u per=3");
	pmu("inject all 0x3b8020001 80 u per=2");
	set_online(1, 0);
	pmu("inject 0 0x3cc090001 9 u extra=0x100000002");
	set_online(1, 1);
	read_all();
	EXPECT(500 * ncpus + 9, total(0));
	EXPECT(SOUND, counts[0][0].pc_flags);
	EXPECT(100 * ncpus, total(16));
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
	expect_as_found();
}

/* Two events may use one response register for the same thing. */
static void
offcore(void)
{
	struct pctr_slot slot = { .pt_nsel = 1, .pt_sel = { {
	    .ps_word = 0x01b7 | PCTR_U, .ps_extra = 0x10001,
	    .ps_extrareg = 0x1a6 } } };

	EXPECT(0, select_slots(&slot, 1, 0));
	slot.pt_number = slot.pt_sel[0].ps_counter = 1;
	slot.pt_sel[0].ps_extra = 0x10002;
	EXPECT(EBUSY, select_slots(&slot, 1, 0));
	EXPECT(PCTR_WHY_TAKEN, last_select.pe_refusal);
	slot.pt_sel[0].ps_extra = 0x10001;
	EXPECT(0, select_slots(&slot, 1, 0));
	EXPECT(0, on_slots(PCIOCSTOP, BIT(0)));
	pmu("inject 1 0x01b7 77 u extra=0x10001");
	read_all();
	EXPECT(77, total(1));
	EXPECT(SOUND, counts[1][1].pc_flags);
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));

	/* This CPU has no such bit, and faults. */
	slot.pt_sel[0].ps_extra = BIT(50);
	EXPECT(EIO, select_slots(&slot, 1, 0));
	expect_as_found();
}

const struct check count_checks[] = {
	{ "describe", describe },
	{ "exact", exact },
	{ "wide", wide },
	{ "independent", independent },
	{ "some_cpus", some_cpus },
	{ "replace", replace },
	{ "unread", unread },
	{ "hotplug", hotplug },
	{ "handover", handover },
	{ "newcomer", newcomer },
	{ "sleeps", sleeps },
	{ "p4_replay", p4_replay },
	{ "offcore", offcore },
	{ NULL, NULL }
};
