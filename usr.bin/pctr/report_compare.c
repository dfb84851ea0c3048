/* SPDX-License-Identifier: ISC */

/* The table of pctr -b: the commands under each event, with the change. */

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "report.h"

#define NAME_WIDTH_MAX	40

static const char *
name_of(const struct line *l)
{
	return l->event != NULL ? l->event->text : l->metric->label;
}

static void
put_change(struct output *out, const struct line *l)
{
	struct difference	d = stats_compare(l->baseline, l->stats);
	bool			more = stats_rose(l->baseline, l->stats, 0);

	if (l->baseline->runs == 0 || l->stats->runs == 0)
		return;
	text_colour(out, more ? RED : d.high < 0 ? GREEN : PLAIN);
	if (isfinite(d.percent))
		fprintf(out->fp, " %+8.2f%%", d.percent);
	else
		fprintf(out->fp, " %9s", "from 0");
	if (isfinite(d.low))
		fprintf(out->fp, " %+7.2f to %+.2f%%", d.low, d.high);
	if (more || d.high < 0)
		fputs(more ? "  more" : "  less", out->fp);
	text_colour(out, PLAIN);
}

static void
put_entry(struct output *out, const struct line *l)
{
	if (l->event == NULL) {
		text_value(out, l->value, 16);
		if (l->metric->unit != NULL && isfinite(l->value)) {
			putc(' ', out->fp);
			put_text(out->fp, l->metric->unit);
		}
		return;
	}
	text_count(out, &l->reading);
	if (l->stats->runs > 1)
		text_value(out, stats_stddev(l->stats), 13);
	else
		fprintf(out->fp, "%13s", "-");
	if (l->baseline != NULL)
		put_change(out, l);
	text_remarks(out, l);
}

void
compare_write(struct output *out, const struct series *series,
    struct line *const *lines, size_t ncommands, size_t nlines)
{
	size_t	c, i, length;
	int	width = (int)strlen("event");

	for (c = 0; c < ncommands; c++) {
		fprintf(out->fp, "%zu: ", c + 1);
		put_text(out->fp, series[c].command.title);
		fprintf(out->fp, "  (%" PRIu64 " runs, %.6f s each)\n",
		    series[c].elapsed.runs,
		    (double)series[c].elapsed.mean / 1e9);
	}
	for (i = 0; i < nlines; i++) {
		length = strlen(name_of(&lines[0][i]));
		if (length <= NAME_WIDTH_MAX && (int)length > width)
			width = (int)length;
	}
	text_colour(out, BOLD);
	fprintf(out->fp, "\n%-*s   %16s%13s%10s   %s", width, "event", "mean",
	    "stddev", "change", "95% interval");
	text_colour(out, PLAIN);
	putc('\n', out->fp);
	for (i = 0; i < nlines; i++)
		for (c = 0; c < ncommands; c++) {
			text_field(out, c == 0 ? name_of(&lines[c][i]) : "",
			    width);
			fprintf(out->fp, "%3zu", c + 1);
			put_entry(out, &lines[c][i]);
			putc('\n', out->fp);
		}
}
