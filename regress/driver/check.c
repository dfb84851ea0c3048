/* SPDX-License-Identifier: ISC */

/* Runs the named checks as $PERSONALITY, and holds what they all use. */

#include <sys/mman.h>

#include <err.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check.h"

const char	*personality;
struct pctr_info info;
unsigned int	ncpus;
char		*hole;
struct pctr_select last_select;
uint32_t	select_flags;
struct pctr_count counts[PCTR_MAXSLOT][MAXCPU];
struct pctr_slot read_slots[PCTR_MAXSLOT];

static const char *running = "start";
static char	found[MODEL_REPORTSIZE], report[MODEL_REPORTSIZE];
static uint64_t	random_state;

void
expect(const char *file, int line, const char *text, uint64_t want,
    uint64_t got)
{
	if (want != got)
		errx(1, "%s as %s: %s:%d: %s is %" PRIu64 " (%#" PRIx64
		    "), not %" PRIu64, running, personality, file, line, text,
		    got, got, want);
}

/* Whether the personality is in a list of words. */
int
is(const char *list)
{
	size_t n;

	for (; *list != '\0'; list += n + (list[n] == ' ')) {
		n = strcspn(list, " ");
		if (strlen(personality) == n &&
		    strncmp(list, personality, n) == 0)
			return 1;
	}
	return 0;
}

void
pmu(const char *fmt, ...)
{
	char line[128];
	va_list ap;

	va_start(ap, fmt);
	vsnprintf(line, sizeof(line), fmt, ap);
	va_end(ap);
	model_do(line);
}

static uint64_t
lookup(int which, const char *key)
{
	const char *p;

	report[0] = '\n';
	model_show(which, report + 1);
	if ((p = strstr(report, key)) == NULL)
		errx(1, "the model does not show%s", key);
	return strtoull(p + strlen(key), NULL, 0);
}

uint64_t
pmu_stat(const char *name)
{
	char key[32];

	snprintf(key, sizeof(key), "\n%s ", name);
	return lookup(MODEL_STATS, key);
}

uint64_t
pmu_reg(unsigned int cpu, uint32_t msr)
{
	char key[32];

	snprintf(key, sizeof(key), "\n%u %#x ", cpu, msr);
	return lookup(MODEL_REGS, key);
}

/* No counter holds a count of ours.  Linux leaves 0xffff from its probe. */
void
expect_wiped(void)
{
	const char *end, *value;

	model_show(MODEL_COUNTERS, report);
	for (end = report; (end = strchr(end, '\n')) != NULL; end++) {
		value = memrchr(report, ' ', (size_t)(end - report));
		EXPECT(1, value != NULL && strtoull(value, NULL, 0) <= 0xffff);
	}
}

/* Nothing stands, and the registers are as when the check began. */
void
expect_as_found(void)
{
	EXPECT(0, read_all());
	model_show(MODEL_REGS, report);
	if (strcmp(found, report) != 0)
		errx(1, "%s as %s: the registers were\n%sand are\n%s", running,
		    personality, found, report);
}

void
random_seed(uint64_t seed)
{
	random_state = seed;
}

uint32_t
random32(void)
{
	random_state = random_state * 6364136223846793005U + 1;
	return (uint32_t)(random_state >> 32);
}

void
slot_of(unsigned int n, struct pctr_slot *pt)
{
	memset(pt, 0, sizeof(*pt));
	pt->pt_number = n;
	pt->pt_nsel = events[n]->sel[1].ps_word != 0 ? 2 : 1;
	memcpy(pt->pt_sel, events[n]->sel, sizeof(events[n]->sel));
	snprintf(pt->pt_label, sizeof(pt->pt_label), "%s", events[n]->code);
}

int
select_slots(const struct pctr_slot *slots, unsigned int n, uint8_t cpus)
{
	last_select = (struct pctr_select){
		.pe_slots = ADDRESS(slots),
		.pe_nslots = n,
		.pe_cpus = cpus != 0 ? ADDRESS(&cpus) : 0,
		.pe_cpusize = cpus != 0,
		.pe_flags = select_flags,
	};
	return request(PCIOCSELECT, &last_select);
}

int
select_events(uint64_t set, uint8_t cpus)
{
	struct pctr_slot slots[MAXEVENT];
	unsigned int i, n = 0;

	for (i = 0; i < nevents; i++)
		if (set & BIT(i))
			slot_of(i, &slots[n++]);
	return select_slots(slots, n, cpus);
}

/* Select a word on the first core type, as the slot of its counter's number. */
int
select_word(unsigned int counter, uint64_t word)
{
	struct pctr_slot slot = { .pt_number = counter, .pt_nsel = 1 };

	slot.pt_sel[0].ps_word = word;
	slot.pt_sel[0].ps_counter = (uint16_t)counter;
	return select_slots(&slot, 1, 0);
}

uint64_t
all_events(void)
{
	return BIT(nevents) - 1;
}

int
on_slots(unsigned long cmd, uint64_t slots)
{
	return request(cmd, &slots);
}

/* In a mode that the event counts. */
void
inject(unsigned int n, unsigned int cpu, uint64_t count)
{
	const char *code = events[n]->code, *rest = strchrnul(code, ' ');

	pmu("inject %u %.*s %" PRIu64 " %c%s", cpu, (int)(rest - code), code,
	    count, events[n]->modes[0], rest);
}

uint64_t
read_all(void)
{
	static struct pctr_count flat[PCTR_MAXSLOT * MAXCPU];
	struct pctr_read pr = { ADDRESS(read_slots), ADDRESS(flat), 0,
	    PCTR_MAXSLOT, MAXCPU };
	uint64_t standing = 0;
	unsigned int cpu, i, n;

	EXPECT(0, request(PCIOCREAD, &pr));
	EXPECT(ncpus, pr.pr_ncpus);
	for (i = 0; i < pr.pr_nslots; i++) {
		n = read_slots[i].pt_number;
		EXPECT(0, standing >> n);
		standing |= BIT(n);
		for (cpu = 0; cpu < ncpus; cpu++)
			counts[n][cpu] = flat[cpu * pr.pr_nslots + i];
	}
	return standing;
}

uint64_t
total(unsigned int n)
{
	uint64_t sum = 0;
	unsigned int cpu;

	for (cpu = 0; cpu < ncpus; cpu++)
		sum += counts[n][cpu].pc_value;
	return sum;
}

static const struct check *
find_check(const char *name)
{
	static const struct check *const lists[] = {
		count_checks, guard_checks, fuzz_checks, machine_checks
	};
	const struct check *c;
	size_t i;

	for (i = 0; i < NITEMS(lists); i++)
		for (c = lists[i]; c->name != NULL; c++)
			if (strcmp(c->name, name) == 0)
				return c;
	errx(1, "%s: no such check", name);
}

int
main(int argc, char *argv[])
{
	size_t page = (size_t)getpagesize();

	if (argc < 2 || (personality = getenv("PERSONALITY")) == NULL)
		errx(1, "usage: PERSONALITY=name %s check ...", argv[0]);
	hole = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE,
	    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (hole == MAP_FAILED || mprotect(hole += page, page, PROT_NONE) == -1)
		err(1, "mmap");
	events_find();
	machine_start();
	while ((running = *++argv) != NULL) {
		EXPECT(0, request(PCIOCINFO, &info));
		ncpus = info.pi_ncpus;
		pmu("clear");
		model_show(MODEL_REGS, found);
		find_check(running)->run();
		EXPECT(0, pmu_stat("forbidden"));
	}
	running = "finish";
	machine_finish();
	return 0;
}
