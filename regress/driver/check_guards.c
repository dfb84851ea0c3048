/* SPDX-License-Identifier: ISC */

/* The driver refuses, undoes or marks whatever would make a count wrong. */

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static unsigned int
first_word(void)
{
	return (unsigned int)events[0]->sel[0].ps_word |
	    (is("p5") ? 0 : PCTR_EN);
}

static int
set_counter(unsigned int n, unsigned int word)
{
	return request(PCIOCS0 + n, &word);
}

/*
 * Fail each write of an action in turn, until one run has too few.  A failure
 * must leave the registers and the slots as they were; then undo() restores
 * them after a success.
 */
static void
fault_each_write(int (*action)(void), void (*undo)(void))
{
	static char before[MODEL_REPORTSIZE], after[MODEL_REPORTSIZE];
	uint64_t nth, standing = read_all(), writes;
	unsigned int failures = 0;
	int error;

	model_show(MODEL_REGS, before);
	for (nth = writes = 1; nth <= writes + 1; nth++) {
		pmu("clear");
		pmu("fail %" PRIu64, nth);
		error = action();
		writes = pmu_stat("writes");
		pmu("fail 0");
		if (error == 0)
			undo();
		else {
			EXPECT(EIO, error);
			failures++;
		}
		EXPECT(standing, read_all());
		model_show(MODEL_REGS, after);
		EXPECT(0, strcmp(before, after));
		if (standing == 0)
			expect_wiped();
	}
	EXPECT(1, failures >= 2 * ncpus);
}

static int
select_all(void)
{
	return select_events(all_events(), 0);
}

static void
stop_all(void)
{
	EXPECT(0, on_slots(PCIOCSTOP, EVERY));
}

static int
select_rest(void)
{
	inject(0, 1, 1);
	return select_events(all_events() & ~BIT(0), 0);
}

static void
stop_rest(void)
{
	EXPECT(0, on_slots(PCIOCSTOP, all_events() & ~BIT(0)));
}

static int
replace_first(void)
{
	int error;

	EXPECT(0, on_slots(PCIOCZERO, BIT(0)));
	inject(0, 0, 5);
	/* Cycles, which would leak into the old total if they were kept. */
	error = set_counter(0, is("p5") ? 0xd6 : (first_word() & ~0xffU) |
	    (is("p6") ? 0x79 : info.pi_pmu[0].pp_family == PCTR_FAM_AMD ?
	    0x76 : 0x3c));
	if (error != 0) {
		inject(0, 1, 30);
		read_all();
		EXPECT(35, total(0));
		EXPECT(SOUND | PCTR_DISTURBED, counts[0][1].pc_flags);
	}
	return error;
}

static void
restore_first(void)
{
	EXPECT(0, set_counter(0, first_word()));
}

static void
faults(void)
{
	uint64_t kept;

	fault_each_write(select_all, stop_all);
	EXPECT(0, select_events(BIT(0), 0));
	fault_each_write(select_rest, stop_rest);
	kept = total(0);
	inject(0, 1, 1000);
	read_all();
	EXPECT(1, kept > 2 * ncpus);
	EXPECT(kept + 1000, total(0));
	EXPECT(SOUND, counts[0][1].pc_flags);
	if (!is("p4 p4ht"))
		fault_each_write(replace_first, restore_first);
	stop_all();
	expect_as_found();
}

static void
expect_no_pmu(void)
{
	EXPECT(ENODEV, select_events(BIT(0), 0));
	EXPECT(PCTR_WHY_NOPMU, last_select.pe_refusal);
	EXPECT(ENODEV, set_counter(0, first_word()));
	EXPECT(0, read_all());
}

static void
faked(void)
{
	pmu("hypervisor zeros");
	expect_no_pmu();
	pmu("hypervisor none");
	EXPECT(0, select_events(BIT(0), 0));
	stop_all();
	if (!is("p5 p6 p4 p4ht")) {
		pmu("hypervisor frozen");
		expect_no_pmu();
	}
	pmu("hypervisor none");
	expect_as_found();
	EXPECT(0, select_events(BIT(0), 0));
	stop_all();
}

/* Cycles have never passed: that is no refusal, but nor is it a count of 0. */
static void
unproven(void)
{
	pmu("tick 0");
	EXPECT(0, select_events(BIT(0) | BIT(1), 0));
	read_all();
	EXPECT(PCTR_SELECTED, counts[0][0].pc_flags);
	inject(1, 1, 42);
	read_all();
	EXPECT(42, total(1));
	EXPECT(SOUND, counts[0][0].pc_flags);
	stop_all();
	EXPECT(0, select_events(BIT(0), 0));
	read_all();
	EXPECT(SOUND, counts[0][0].pc_flags);
	stop_all();
	pmu("tick 1");
	expect_as_found();
}

/* The PMU was hidden before the driver started. */
static void
hidden(void)
{
	struct pctrst st;

	EXPECT(0, info.pi_ntypes);
	expect_no_pmu();
	EXPECT(0, request(PCIOCRD, &st));
	EXPECT(1, st.pctr_tsc != 0);
	EXPECT(0, pmu_stat("writes"));
}

static void
firmware(void)
{
	static char before[MODEL_REPORTSIZE], after[MODEL_REPORTSIZE];

	pmu("firmware 1");
	model_show(MODEL_REGS, before);
	EXPECT(EBUSY, select_events(BIT(0) | BIT(1), is("p4ht") ? 0x1 : 0));
	EXPECT(PCTR_WHY_FIRMWARE, last_select.pe_refusal);
	EXPECT(0, last_select.pe_counter);
	EXPECT(0, read_all());
	EXPECT(0, select_events(BIT(1), 0));
	inject(1, 1, 12);
	read_all();
	EXPECT(12, total(1));
	stop_all();
	model_show(MODEL_REGS, after);
	EXPECT(0, strcmp(before, after));
	pmu("reset 1");
}

/* After a poke, only the slots that it touches are marked, on that CPU. */
static void
expect_disturbed(uint64_t slots)
{
	unsigned int n;

	read_all();
	for (n = 0; n < nevents; n++) {
		EXPECT(slots >> n & 1 ? SOUND | PCTR_DISTURBED : SOUND,
		    counts[n][1].pc_flags);
		EXPECT(SOUND, counts[n][0].pc_flags);
	}
}

static void
meddle(uint32_t msr, uint64_t flip, uint64_t slots)
{
	uint64_t ours = pmu_reg(1, msr);

	pmu("poke 1 %#x %#" PRIx64, msr, ours ^ flip);
	expect_disturbed(slots);
	EXPECT(0, on_slots(PCIOCZERO, EVERY));
	expect_disturbed(slots);
	pmu("poke 1 %#x %#" PRIx64, msr, ours);
	expect_disturbed(slots);
	EXPECT(0, on_slots(PCIOCZERO, EVERY));
	expect_disturbed(0);
}

static void
disturbed(void)
{
	uint32_t counter = is("skylake") ? 0xc1 : 0xc0010201;
	uint32_t selector = is("skylake") ? 0x186 : 0xc0010200;

	EXPECT(0, select_all());
	meddle(selector, 0x1, BIT(0));
	if (is("skylake")) {
		meddle(0x38f, 0x100000002, BIT(1) | BIT(4));
		meddle(0x38d, 0x100, BIT(6));
		meddle(0x1a7, 0x2, BIT(2));
	} else {
		meddle(0xc0000301, 0x2, BIT(1));
		meddle(0xc0010206, PCTR_EN, BIT(2));
	}

	/* A counter that is zeroed, and then counts cycles for a minute. */
	stop_all();
	EXPECT(0, select_all());
	inject(0, 1, 1000);
	pmu("poke 1 %#x 0", counter);
	inject(0, 1, 60 * UINT64_C(6000000000));
	expect_disturbed(BIT(0));
	EXPECT(0, total(0));

	/* What has become someone else's is not undone. */
	pmu("poke 1 %#x 0x4100c0", selector);
	stop_all();
	EXPECT(0x4100c0, pmu_reg(1, selector));
	pmu("poke 1 %#x 0", selector);
	expect_as_found();
}

/* No single bit outside the whitelist is taken, and nor is a bad slot. */
static void
refusals(void)
{
	struct pctr_slot good, slots[2];
	uint64_t allowed = 0xffc7ffff;
	unsigned int bit;

	if (is("p5"))
		allowed = 0x1ff;
	else if (is("p4 p4ht"))
		allowed = 0x7ffffffc01fff000;
	else if (is("clearwaterforest"))
		allowed |= 0xff1000000000;
	else if (is("amd10h amd15h amdzen3 amdzen4 amdzen5"))
		allowed |= 0xf00000000;
	for (bit = 0; bit < 64; bit++)
		if ((allowed & BIT(bit)) == 0)
			EXPECT(EINVAL, select_word(0,
			    events[0]->sel[0].ps_word | BIT(bit)));

	slot_of(0, &good);
#define SPOIL(member, value) do {					\
	slot_of(1, &slots[0]);						\
	slots[1] = good;						\
	slots[1].member = value;					\
	EXPECT(EINVAL, select_slots(slots, 2, 0));			\
} while (0)
	SPOIL(pt_number, 1);
	SPOIL(pt_number, PCTR_MAXSLOT);
	SPOIL(pt_nsel, 0);
	SPOIL(pt_nsel, PCTR_MAXSEL + 1);
	SPOIL(pt_label[PCTR_LABELSIZE - 1], 'x');
	SPOIL(pt_sel[3].ps_extra, 1);
	SPOIL(pt_sel[0], events[1]->sel[0]);
	SPOIL(pt_sel[0].ps_word, 0);
	SPOIL(pt_sel[0].ps_type, 2);
	SPOIL(pt_sel[0].ps_counter, 31);
	SPOIL(pt_sel[0].ps_counter, 256);
	SPOIL(pt_sel[0].ps_flags, PCTR_SEL_AUX);
	SPOIL(pt_sel[0].ps_flags, 0x2);
	SPOIL(pt_sel[0].ps_extra, 1);
	SPOIL(pt_sel[0].ps_extrareg, 0x10);
	SPOIL(pt_sel[0].ps_extrareg, 0x1a6);
	EXPECT(EINVAL, select_slots(&good, 0, 0));
	EXPECT(EINVAL, select_slots(&good, 1, (uint8_t)BIT(ncpus)));
	EXPECT(0, pmu_stat("writes"));

	EXPECT(0, select_slots(&good, 1, 0));
	good.pt_number = 9;
	EXPECT(EBUSY, select_slots(&good, 1, 0));
	EXPECT(PCTR_WHY_TAKEN, last_select.pe_refusal);
	slots[0].pt_number = 0;
	EXPECT(EBUSY, select_slots(slots, 1, 0));
	stop_all();
	expect_as_found();
}

static void
too_small(void)
{
	struct pctr_read pr = { 0, ADDRESS(hole), 0, 1, MAXCPU };

	EXPECT(0, select_events(BIT(0) | BIT(1), 0));
	EXPECT(ERANGE, request(PCIOCREAD, &pr));
	EXPECT(2, pr.pr_nslots);
	EXPECT(ncpus, pr.pr_ncpus--);
	EXPECT(ERANGE, request(PCIOCREAD, &pr));
	EXPECT(EFAULT, request(PCIOCREAD, &pr));
	pr.pr_counts -= 2 * ncpus * sizeof(struct pctr_count);
	EXPECT(0, request(PCIOCREAD, &pr));
	stop_all();
}

static void
rights(void)
{
	int privileged, refused = is("p4 p4ht") ? ENODEV : EPERM;

	EXPECT(0, select_events(BIT(0), 0));
	inject(0, 1, 99);
	read_all();
	for (privileged = 0; privileged < 2; privileged++) {
		set_rights(!privileged, privileged);
		EXPECT(EPERM, select_events(BIT(1), 0));
		EXPECT(EPERM, on_slots(PCIOCZERO, EVERY));
		EXPECT(EPERM, on_slots(PCIOCSTOP, EVERY));
		EXPECT(refused, set_counter(0, 0));
		EXPECT(refused, set_counter(0, first_word()));
		EXPECT(BIT(0), read_all());
		EXPECT(99, total(0));
	}
	set_rights(1, 1);
	stop_all();
}

/* Far more reads than ten a second reach the counters only that often. */
static void
flood(void)
{
	struct pctrst st;
	uint64_t began;
	unsigned int i;

	EXPECT(0, select_events(BIT(0), 0x1));
	set_rights(0, 0);
	pmu("clear");
	began = milliseconds();
	for (i = 0; i < 1000; i++) {
		read_all();
		EXPECT(0, request(PCIOCRD, &st));
	}
	/* The clock of the driver lags, and the poll may come by. */
	EXPECT(1, pmu_stat("rdpmcs") <= (milliseconds() - began) / 100 + 3);
	inject(0, 0, 8);
	pass_time(150);
	read_all();
	EXPECT(8, total(0));
	set_rights(1, 1);
	stop_all();
}

const struct check guard_checks[] = {
	{ "faults", faults },
	{ "faked", faked },
	{ "unproven", unproven },
	{ "hidden", hidden },
	{ "firmware", firmware },
	{ "disturbed", disturbed },
	{ "refusals", refusals },
	{ "too_small", too_small },
	{ "rights", rights },
	{ "flood", flood },
	{ NULL, NULL }
};
