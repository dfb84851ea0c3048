/* SPDX-License-Identifier: ISC */

/* The commands and reports through which a test works the model. */

#include "chip.h"

#define MAXWORDS	8

struct line {
	char		 text[128];
	char		*word[MAXWORDS];
	unsigned int	 nwords;
	uint32_t	 cpus;
};

static int
split(struct line *l, const char *text)
{
	char *rest = l->text, *word;

	if (strlen(text) >= sizeof(l->text))
		return -1;
	memcpy(l->text, text, strlen(text) + 1);
	l->nwords = 0;
	while ((word = strsep(&rest, " \t\n")) != NULL) {
		if (*word == '\0')
			continue;
		if (l->nwords == MAXWORDS)
			return -1;
		l->word[l->nwords++] = word;
	}
	return l->nwords == 0 ? -1 : 0;
}

static int
is(const struct line *l, const char *verb, unsigned int min, unsigned int max)
{
	return strcmp(l->word[0], verb) == 0 && l->nwords > min &&
	    l->nwords <= max + 1;
}

static int
number(const char *word, uint64_t *n)
{
	char *end;

	*n = strtoull(word, &end, 0);
	return *word >= '0' && *word <= '9' && *end == '\0' ? 0 : -1;
}

static int
parse_cpus(const struct model *m, unsigned int self, struct line *l)
{
	uint64_t n = self;

	if (strcmp(l->word[1], "all") == 0) {
		l->cpus = (uint32_t)ONES(m->ncpus);
		return 0;
	}
	if (strcmp(l->word[1], "self") != 0 &&
	    (number(l->word[1], &n) == -1 || n >= m->ncpus))
		return -1;
	l->cpus = 1U << n;
	return 0;
}

static int
parse_event(const struct line *l, struct model_event *e, uint64_t *n)
{
	unsigned int i;

	memset(e, 0, sizeof(*e));
	e->mode = MODEL_USER;
	for (i = 4; i < l->nwords; i++) {
		const char *word = l->word[i];

		if (strcmp(word, "k") == 0)
			e->mode = MODEL_KERNEL;
		else if (strncmp(word, "extra=", 6) == 0) {
			if (number(word + 6, &e->extra) == -1)
				return -1;
		} else if (strncmp(word, "per=", 4) == 0) {
			if (number(word + 4, &e->per) == -1)
				return -1;
		} else if (strcmp(word, "u") != 0)
			return -1;
	}
	return number(l->word[2], &e->code) == -1 ? -1 : number(l->word[3], n);
}

static int
start_flow(struct model *m, const struct line *l)
{
	struct model_flow *f = &m->flow[m->nflows];

	if (m->nanotime == NULL || m->nflows == MODEL_MAXFLOW ||
	    parse_event(l, &f->event, &f->rate) == -1)
		return -1;
	f->cpus = l->cpus;
	if (m->nflows++ == 0)
		m->flowed = m->nanotime();
	return 0;
}

static int
set_hypervisor(struct model *m, const char *word)
{
	static const char *const names[] = {
		[HV_NONE] = "none", [HV_HIDE] = "hide", [HV_ZEROS] = "zeros",
		[HV_FROZEN] = "frozen"
	};
	int i;

	for (i = HV_NONE; i <= HV_FROZEN; i++)
		if (strcmp(word, names[i]) == 0) {
			m->hypervisor = i;
			return 0;
		}
	return -1;
}

static void
firmware(struct model *m, unsigned int cpu)
{
	static const uint64_t cycles[] = {
		[FAM_P5] = 0xd6, [FAM_P6] = 0x430079, [FAM_P4] = 0x3d000,
		[FAM_INTEL] = 0x43003c, [FAM_AMD] = 0x430076
	};
	struct model_bank *b = model_bank(m, cpu);

	b->sel[0] = cycles[m->chip->family];
	if (m->chip->family == FAM_P4)
		b->escr[0x3a2 - P4_ESCR0] = 0x2600020c;
	if (m->chip->version >= 2)
		b->global |= 1;
}

static int
cpu_command(struct model *m, unsigned int cpu, const struct line *l)
{
	struct model_event e;
	uint64_t msr, n;

	if (is(l, "inject", 3, 6) && parse_event(l, &e, &n) == 0)
		model_inject(m, cpu, &e, n);
	else if (is(l, "firmware", 1, 1))
		firmware(m, cpu);
	else if (is(l, "reset", 1, 1))
		model_reset(m, cpu);
	else if (is(l, "poke", 3, 3) && number(l->word[2], &msr) == 0 &&
	    msr >> 32 == 0 && number(l->word[3], &n) == 0)
		return model_store(m, cpu, (uint32_t)msr, n);
	else
		return -1;
	return 0;
}

int
model_command(struct model *m, unsigned int self, const char *text)
{
	struct line l;
	unsigned int cpu;

	if (split(&l, text) == -1)
		return -1;
	model_flow(m);
	if (is(&l, "clear", 0, 0)) {
		memset(&m->stats, 0, sizeof(m->stats));
		return 0;
	}
	if (is(&l, "rate", 1, 1) && strcmp(l.word[1], "off") == 0) {
		m->nflows = 0;
		return 0;
	}
	if (is(&l, "tick", 1, 1))
		return number(l.word[1], &m->tick);
	if (is(&l, "fail", 1, 1))
		return number(l.word[1], &m->fail);
	if (is(&l, "hypervisor", 1, 1))
		return set_hypervisor(m, l.word[1]);
	if (l.nwords < 2 || parse_cpus(m, self, &l) == -1)
		return -1;
	if (is(&l, "rate", 3, 6))
		return start_flow(m, &l);
	for (cpu = 0; cpu < m->ncpus; cpu++)
		if (l.cpus & 1U << cpu && cpu_command(m, cpu, &l) == -1)
			return -1;
	return 0;
}

static int
listed(const struct model *m, const struct model_reg *r, uint32_t msr, int what)
{
	if (r->alias || r->kind == REG_CLEAR || (msr == 0x345 &&
	    m->chip->family == FAM_INTEL))
		return 0;
	return (r->kind == REG_COUNTER || r->kind == REG_COUNTER32) ==
	    (what == MODEL_COUNTERS);
}

size_t
model_report(struct model *m, int what, char *buf, size_t size)
{
	const struct model_stats *s = &m->stats;
	struct model_reg r;
	size_t len = 0;
	unsigned int cpu;
	uint32_t msr;

#define LONG(n)	((unsigned long long)(n))
	model_flow(m);
	if (what == MODEL_STATS) {
		snprintf(buf, size, "reads %llu\nwrites %llu\nrdpmcs %llu\n"
		    "faults %llu\nforbidden %llu\nforbidden_msr 0x%llx\n"
		    "forbidden_bits 0x%llx\n", LONG(s->reads), LONG(s->writes),
		    LONG(s->rdpmcs), LONG(s->faults), LONG(s->forbidden),
		    LONG(s->forbidden_msr), LONG(s->forbidden_bits));
		return strlen(buf);
	}
	buf[0] = '\0';
	for (cpu = 0; cpu < m->ncpus; cpu++)
		for (msr = 0; (msr = model_next_msr(msr)) != 0;) {
			if (!model_find(m, cpu, msr, &r) ||
			    !listed(m, &r, msr, what))
				continue;
			snprintf(buf + len, size - len, "%u 0x%x 0x%llx\n", cpu,
			    msr, LONG(*r.value));
			len += strlen(buf + len);
		}
	return len;
}
