/* SPDX-License-Identifier: ISC */

#include <math.h>

#include "report.h"

/* The columns that -r, and then -b, add at the end. */
#define REPEAT_COLUMNS	5
#define COMPARE_COLUMNS	4

static void
write_line(struct output *out, const struct heading *h, const struct line *l,
    void (*emit)(struct output *, const struct cell *, size_t))
{
	static const struct stats	 no_stats;
	const struct event		*ev = l->event;
	const struct reading		*r = &l->reading;
	const struct stats		*s = l->stats ? l->stats : &no_stats;
	const struct difference		 d = l->baseline != NULL ?
	    stats_compare(l->baseline, s) :
	    (struct difference){ NAN, NAN, NAN };
	bool	compared = h->form == FORM_COMPARE && l->stats != NULL;
	bool	has_times = r->enabled != 0 || (ev != NULL &&
	    ev->kind != EVENT_TOOL && l->counter == NULL);
	enum cell_type	extreme = l->stats == NULL ? CELL_ABSENT :
	    s->runs == 0 ? CELL_NULL : CELL_UINT;
	const struct cell cells[] = {
		STRING_CELL("event", ev != NULL ? ev->text : NULL),
		{ .key = "count", .uint = r->count, .type = ev == NULL ?
		    CELL_ABSENT : r->status == NOT_COUNTED ? CELL_NULL :
		    CELL_UINT },
		STRING_CELL("status", ev != NULL ?
		    status_name((enum status)r->status) : NULL),
		UINT_CELL("counter", l->counter != NULL,
		    l->counter != NULL ? l->counter->number : 0),
		UINT_CELL("cpu", r->cpu >= 0, (uint64_t)r->cpu),
		REAL_CELL("time", h->timed, (double)h->time / 1e9),
		UINT_CELL("enabled_ns", has_times, r->enabled),
		UINT_CELL("running_ns", has_times, r->running),
		UINT_CELL("elapsed_ns", ev != NULL && h->form != FORM_READ,
		    h->elapsed),
		STRING_CELL("mode", ev != NULL ? mode_name(ev) : NULL),
		STRING_CELL("metric", l->metric ? l->metric->label : NULL),
		REAL_CELL("value", l->metric != NULL, l->value),
		REAL_CELL("scale", ev != NULL && ev->scale != 0,
		    ev != NULL ? ev->scale : 0),
		STRING_CELL("unit", ev != NULL ? ev->unit :
		    l->metric != NULL ? l->metric->unit : NULL),

		UINT_CELL("runs", l->stats != NULL, s->runs),
		REAL_CELL("mean", l->stats, s->runs ? (double)s->mean : NAN),
		REAL_CELL("stddev", l->stats != NULL, stats_stddev(s)),
		{ .key = "min", .type = extreme, .uint = s->min },
		{ .key = "max", .type = extreme, .uint = s->max },

		STRING_CELL("command", h->command),
		REAL_CELL("change_percent", compared, d.percent),
		REAL_CELL("change_low_percent", compared, d.low),
		REAL_CELL("change_high_percent", compared, d.high)
	};

	emit(out, cells, nitems(cells) -
	    (h->form == FORM_COMPARE ? 0 : COMPARE_COLUMNS) -
	    (h->form >= FORM_REPEAT ? 0 : REPEAT_COLUMNS));
}

void
rows_write(struct output *out, const struct heading *h,
    const struct line *lines, size_t n)
{
	size_t	i;

	if (n == 0)
		write_line(out, h, &(struct line){ 0 }, output_header);
	for (i = 0; i < n; i++)
		write_line(out, h, &lines[i], output_row);
}
