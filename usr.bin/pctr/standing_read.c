/* SPDX-License-Identifier: ISC */

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "report.h"
#include "standing.h"
#include "target.h"

#define NONE_SELECTED	"no counters are selected; try pctr -s page-faults, " \
			"or pctr -l for the events"

struct lines {
	struct line	*v;
	size_t		 n;
};

static void
add_line(struct lines *lines, const struct counter *c, struct reading r)
{
	lines->v = xappend(lines->v, lines->n, sizeof(*lines->v));
	lines->v[lines->n++] =
	    (struct line){ .event = &c->event, .counter = c, .reading = r };
}

/* An online CPU that it is selected on has a line, even if it cannot count. */
static void
add_cpu_lines(struct lines *lines, const struct counter *c,
    const struct cpuset *cpus, const struct cpuset *online)
{
	struct cpuset	shown = *online;
	size_t		i;
	int		cpu;

	for (i = 0; i < c->nreadings; i++)
		cpuset_add(&shown, c->readings[i].cpu);
	i = 0;
	CPUSET_FOREACH(cpu, &shown) {
		while (i < c->nreadings && c->readings[i].cpu < cpu)
			i++;
		if (!cpuset_has(cpus, cpu) || !cpuset_has(c->cpus, cpu))
			continue;
		if (i < c->nreadings && c->readings[i].cpu == cpu)
			add_line(lines, c, c->readings[i]);
		else if (!(c->event.flags & EF_MACHINE_WIDE))
			add_line(lines, c, (struct reading){ .cpu = cpu,
			    .status = NOT_COUNTED });
	}
}

static struct lines
make_lines(const struct options *o, const struct counters *list)
{
	const struct counter	*c;
	struct lines		 lines = { NULL, 0 };
	struct cpuset		 online;
	struct sum		 sum;
	size_t			 i, n;

	if (o->per_cpu)
		cpuset_online(&online);
	for (n = 0; n < list->n; n++) {
		c = &list->v[n];
		if (o->per_cpu) {
			add_cpu_lines(&lines, c, o->cpus, &online);
			continue;
		}
		memset(&sum, 0, sizeof(sum));
		for (i = 0; i < c->nreadings; i++)
			if (cpuset_has(o->cpus, c->readings[i].cpu))
				sum_add(&sum, &c->readings[i]);
		add_line(&lines, c, sum_reading(&sum, ANY_CPU));
	}
	return lines;
}

/* A CPU that has gone offline still has its totals. */
static void
check_cpus(const struct options *o, const struct counters *list)
{
	struct cpuset	known = { { 0 } };
	size_t		i, j;

	if (o->cpus == NULL)
		return;
	for (i = 0; i < list->n; i++)
		for (j = 0; j < list->v[i].nreadings; j++)
			cpuset_add(&known, list->v[i].readings[j].cpu);
	require_online(o->cpus, &known);
}

/* Returns what was lost, for after the rest has been shown; or NULL. */
static const char *
first_look(struct counters *list, const struct options *o)
{
	const char	*loss = NULL;

	if (standing_survey(list, o->source) == -1) {
		if (list->n == 0)
			die("%s", failure());
		if (errno == EACCES)
			note("more counters may stand, unseen: %s", failure());
		else
			loss = xstrdup(failure());
	}
	check_cpus(o, list);
	return loss;
}

static void
print_lines(struct output *out, const struct lines *lines, bool per_cpu)
{
	const struct line	*l;
	size_t			 i;

	for (i = 0; i < lines->n; i++) {
		l = &lines->v[i];
		if (per_cpu)
			fprintf(out->fp, "cpu%-4d", l->reading.cpu);
		fprintf(out->fp, " ctr%u = ", l->counter->number);
		text_count(out, &l->reading);
		fputs("  [", out->fp);
		put_text(out->fp, l->counter->summary);
		putc(']', out->fp);
		text_remarks(out, l);
		putc('\n', out->fp);
	}
#if defined(__i386__) || defined(__x86_64__)
	fprintf(out->fp, "%*s = %16" PRIu64 "\n", per_cpu ? 12 : 5, "tsc",
	    (uint64_t)__builtin_ia32_rdtsc());
#endif
}

void
standing_read(const struct options *o)
{
	const struct heading	 heading = { .form = FORM_READ };
	struct counters		 list;
	struct output		 out;
	struct lines		 lines;
	const char		*loss = first_look(&list, o);

	lines = make_lines(o, &list);
	output_open(&out, o->format, o->path, stdout);
	if (o->format == FORMAT_PROM)
		prom_write(&out, lines.v, lines.n);
	else if (o->format == FORMAT_TEXT)
		print_lines(&out, &lines, o->per_cpu);
	else
		rows_write(&out, &heading, lines.v, lines.n);
	output_close(&out);
	if (loss != NULL)
		die("%s", loss);
	if (list.n == 0)
		note(NONE_SELECTED);
}

/* What a watch remembers of a counter on a CPU. */
struct memory {
	const struct source	*source;
	unsigned int		 number;
	uint64_t		 epoch;
	struct reading		 reading;
};

static int64_t
order(unsigned int number, int cpu)
{
	return (int64_t)number * (PCTR_MAXCPU + 1) + cpu;
}

/* Turn totals into increases since the old ones. */
static void
subtract(struct lines *lines, const struct memory *old, size_t nold)
{
	const struct counter	*c;
	struct reading		*r;
	size_t			 i, j = 0;

	for (i = 0; i < lines->n; i++) {
		c = lines->v[i].counter;
		r = &lines->v[i].reading;
		while (j < nold && order(old[j].number, old[j].reading.cpu) <
		    order(c->number, r->cpu))
			j++;
		if (j == nold || old[j].number != c->number ||
		    old[j].reading.cpu != r->cpu || r->status == NOT_COUNTED ||
		    (c->event.flags & EF_SNAPSHOT))
			continue;
		/* What it gained before it was zeroed, nobody knows. */
		if (old[j].source != c->source || old[j].epoch != c->epoch) {
			r->status = DISTURBED;
			continue;
		}
		r->count -= old[j].reading.count;
		r->enabled -= old[j].reading.enabled;
		r->running -= old[j].reading.running;
	}
}

static void
remember(struct memory **old, size_t *nold, const struct lines *lines)
{
	const struct counter	*c;

	*old = xreallocarray(*old, lines->n, sizeof(**old));
	for (*nold = 0; *nold < lines->n; ++*nold) {
		c = lines->v[*nold].counter;
		(*old)[*nold] = (struct memory){ c->source, c->number, c->epoch,
		    lines->v[*nold].reading };
	}
}

static void
await_tick(struct ticker *ticker, struct pollfd *signals)
{
	while (signals_stop() == 0 && !ticker_wait(ticker, signals, 1))
		signals_handle();
}

void
standing_watch(const struct options *o)
{
	struct heading	 heading = { .form = FORM_WATCH, .timed = true };
	struct pollfd	 signals = { -1, POLLIN, 0 };
	struct memory	*old = NULL;
	struct counters	 list;
	struct output	 out;
	struct ticker	 ticker;
	struct lines	 totals, increases;
	uint64_t	 mark, ticks = 0, time;
	size_t		 i, nold;
	const char	*loss = first_look(&list, o);

	if (loss != NULL || list.n == 0)
		die("%s", loss != NULL ? loss : NONE_SELECTED);
	ticker_start(&ticker, o->wait_ns);
	output_open(&out, o->format, o->path, stdout);
	signals.fd = signals_catch(false);
	totals = make_lines(o, &list);
	remember(&old, &nold, &totals);
	mark = xmark();
	do {
		await_tick(&ticker, &signals);
		if (standing_survey(&list, o->source) == -1 && errno != EACCES)
			die("%s", failure());
		if (list.n == 0)
			die("the counters have been stopped");
		time = monotonic_ns() - ticker.start;
		heading.elapsed = time - heading.time;
		heading.time = time;
		totals = make_lines(o, &list);
		increases = totals;
		increases.v = xcalloc(totals.n, sizeof(*totals.v));
		for (i = 0; i < totals.n; i++)
			increases.v[i] = totals.v[i];
		subtract(&increases, old, nold);
		remember(&old, &nold, &totals);
		report_lines(&out, &heading, increases.v, increases.n);
		output_flush(&out);
		xfree_since(mark);
	} while (signals_stop() == 0 && ++ticks != o->intervals);
	output_close(&out);
}
