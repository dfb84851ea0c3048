/* SPDX-License-Identifier: ISC */

/* From results to lines, whatever the format. */

#include <math.h>

#include "perf_abi.h"
#include "report.h"

struct builder {
	const struct job	*job;
	struct line		*lines;
	size_t			 n;
};

/* One row of a result, or of a series and the series it is compared with. */
struct row {
	const struct reading	*readings;
	const struct stats	*stats, *baseline;
	const struct reading	*totals;	/* row 0 has pctr's own */
	int			 cpu;
	uint64_t		 elapsed;
};

const char *
mode_name(const struct event *ev)
{
	unsigned int	mode = ev->mode & (MODE_USER | MODE_KERNEL);

	/* The clocks run on whatever the mode. */
	if (ev->kind == EVENT_TOOL || (ev->kind == EVENT_KERNEL &&
	    ev->nparts > 0 && ev->parts->type == ATTR_TYPE_SOFTWARE &&
	    ev->parts->config <= ATTR_SW_TASK_CLOCK))
		return NULL;
	return mode == MODE_USER ? "user" : mode == MODE_KERNEL ? "kernel" :
	    NULL;
}

static void
add_line(struct builder *b, struct line line)
{
	b->lines = xappend(b->lines, b->n, sizeof(*b->lines));
	b->lines[b->n++] = line;
}

static void
add_metrics(struct builder *b, const struct row *row,
    const struct sample *sample, size_t beside)
{
	const struct metric_list	*list = &b->job->metrics;
	size_t				 m;

	for (m = 0; m < list->n; m++)
		if (list->v[m].beside == beside)
			add_line(b, (struct line){ .metric = &list->v[m],
			    .value = metric_value(&list->v[m], sample),
			    .reading.cpu = row->cpu,
			    .beside = beside != METRIC_APART });
}

/* A ratio of counts that may be wrong would carry no mark, so there is none. */
static double *
row_values(const struct job *job, const struct row *row)
{
	const struct reading	*r;
	double			*values;
	size_t			 e;

	values = xcalloc(job->events.n, sizeof(*values));
	for (e = 0; e < job->events.n; e++) {
		r = job->events.v[e].kind == EVENT_TOOL ? &row->totals[e] :
		    &row->readings[e];
		if (r->cpu == ABSENT || r->status >= DISTURBED)
			values[e] = NAN;
		else if (row->stats != NULL && r == &row->readings[e])
			values[e] = (double)row->stats[e].mean;
		else
			values[e] = (double)r->count;
		if (job->events.v[e].scale != 0)
			values[e] *= job->events.v[e].scale;
	}
	return values;
}

static void
add_row(struct builder *b, const struct row *row)
{
	const struct job	*job = b->job;
	struct sample		 sample = { NULL, (double)row->elapsed / 1e9 };
	size_t			 e, before = b->n;

	if (job->metrics.n > 0)
		sample.value = row_values(job, row);
	for (e = 0; e < job->events.n; e++) {
		if (row->readings[e].cpu == ABSENT)
			continue;
		add_line(b, (struct line){ .event = &job->events.v[e],
		    .reading = row->readings[e],
		    .stats = row->stats != NULL ? &row->stats[e] : NULL,
		    .baseline = row->baseline ? &row->baseline[e] : NULL });
		add_metrics(b, row, &sample, e);
	}
	if (b->n > before && job->target.per_cpu == (row->cpu != ANY_CPU))
		add_metrics(b, row, &sample, METRIC_APART);
	xfree((void *)sample.value);
}

void
report_lines(struct output *out, const struct heading *h,
    const struct line *lines, size_t n)
{
	if (out->format == FORMAT_TEXT)
		text_write(out, h, lines, n);
	else
		rows_write(out, h, lines, n);
}

void
report_result(struct job *job, const struct command *c, const struct result *r)
{
	struct builder	b = { .job = job };
	struct heading	h = { .form = job->options->form,
	    .command = c != NULL ? c->title : NULL,
	    .timed = job->options->wait_ns != 0, .time = r->time,
	    .elapsed = r->elapsed, .user = r->user, .system = r->system,
	    .has_usage = job->target.scope == SCOPE_COMMAND };
	size_t		i;

	for (i = 0; i < r->nrows; i++)
		add_row(&b, &(struct row){ .readings = r->v + i * job->events.n,
		    .totals = r->v, .cpu = (int)i - 1, .elapsed = r->elapsed });
	report_lines(&job->out, &h, b.lines, b.n);
	output_flush(&job->out);
	xfree(b.lines);
}

static uint64_t
mean(const struct stats *s)
{
	return stats_reading(s, ANY_CPU).count;
}

static struct builder
series_lines(const struct job *job, const struct series *s,
    const struct series *first)
{
	struct builder	 b = { .job = job };
	struct reading	*readings;
	size_t		 i, n = job->events.n;

	readings = xcalloc(s->nrows * n, sizeof(*readings));
	for (i = 0; i < s->nrows * n; i++)
		readings[i] = s->v[i].runs + s->v[i].missed == 0 ?
		    (struct reading){ .cpu = ABSENT } :
		    stats_reading(&s->v[i], (int)(i / n) - 1);
	for (i = 0; i < s->nrows; i++)
		add_row(&b, &(struct row){ readings + i * n, s->v + i * n,
		    s != first ? first->v : NULL, readings, (int)i - 1,
		    mean(&s->elapsed) });
	return b;
}

void
report_series(struct job *job, const struct series *series, size_t n)
{
	const struct series	 *s;
	struct line		**lines = xcalloc(n, sizeof(struct line *));
	struct builder		  b = { 0 };
	struct heading		  h;
	bool			  table;

	table = n > 1 && job->out.format == FORMAT_TEXT;
	for (s = series; s < series + n; s++) {
		b = series_lines(job, s, series);
		lines[s - series] = b.lines;
		h = (struct heading){ .form = job->options->form,
		    .command = s->command.title, .runs = s->elapsed.runs,
		    .elapsed = mean(&s->elapsed), .user = mean(&s->user),
		    .system = mean(&s->system),
		    .has_usage = job->target.scope == SCOPE_COMMAND };
		if (!table)
			report_lines(&job->out, &h, b.lines, b.n);
	}
	if (table)
		compare_write(&job->out, series, lines, n, b.n);
	output_flush(&job->out);
}
