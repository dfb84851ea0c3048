/* SPDX-License-Identifier: ISC */

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "report.h"

#define COUNT_WIDTH	16
#define NAME_WIDTH_MAX	48
#define BAR_WIDTH	40

void
text_colour(struct output *out, enum colour colour)
{
	if (out->colour)
		fprintf(out->fp, "\033[%dm", (int)colour);
}

void
text_count(struct output *out, const struct reading *r)
{
	if (r->status == NOT_COUNTED)
		fprintf(out->fp, "%*s", COUNT_WIDTH, "not counted");
	else
		fprintf(out->fp, "%*" PRIu64, COUNT_WIDTH, r->count);
}

void
text_value(struct output *out, double x, int width)
{
	double	size = x < 0 ? -x : x;

	if (!isfinite(x))
		fprintf(out->fp, "%*s", width, "undefined");
	else if ((size != 0 && size < 0.01) || size >= 1e15)
		fprintf(out->fp, "%*.3g", width, x);
	else
		fprintf(out->fp, "%*.*f", width, size < 10 ? 3 : 2, x);
}

void
text_field(struct output *out, const char *s, int width)
{
	put_text(out->fp, s);
	for (; *s != '\0'; s++)
		width -= (*s & 0xc0) != 0x80;
	if (width > 0)
		fprintf(out->fp, "%*s", width, "");
}

static void
put_unit(struct output *out, const char *unit)
{
	if (unit == NULL)
		return;
	if (strcmp(unit, "%") != 0)
		putc(' ', out->fp);
	put_text(out->fp, unit);
}

void
text_remarks(struct output *out, const struct line *l)
{
	const struct reading	*r = &l->reading;

	if (l->event->scale != 0 && r->status != NOT_COUNTED) {
		fputs("  = ", out->fp);
		text_value(out, (double)r->count * l->event->scale, 0);
		put_unit(out, l->event->unit);
	}
	if (r->status == COUNTED ||
	    (r->status == NOT_COUNTED && l->counter != NULL))
		return;
	text_colour(out, r->status == ESTIMATED ? YELLOW : RED);
	if (r->status == ESTIMATED)
		/* Rounded down, so that a part never shows as the whole. */
		fprintf(out->fp, "  (estimated from %.1f%% of the time)",
		    r->enabled == 0 ? 0 : (double)(uint64_t)(1000 *
		    (double)r->running / (double)r->enabled) / 10);
	else if (r->status == DISTURBED)
		fputs("  (disturbed)", out->fp);
	else if (r->running == 0 && (l->event->flags & EF_PINNED))
		fputs("  (no counter was free)", out->fp);
	else if (r->enabled != 0 && r->running == 0)
		fputs("  (never got a counter; try -X)", out->fp);
	else if (r->enabled == 0 && event_is_narrow(l->event))
		fputs("  (never ran on a core that has it)", out->fp);
	text_colour(out, PLAIN);
}

/* The event, with what its name leaves unsaid. */
static char *
line_name(const struct line *l)
{
	const struct event	*ev = l->event;
	const char		*mode = mode_name(ev);

	if (mode != NULL && strpbrk(ev->text, ":/,") == NULL)
		return xasprintf("%s:%c", ev->text, *mode);
	if (ev->unit != NULL && ev->scale == 0)
		return xasprintf("%s (%s)", ev->text, ev->unit);
	return xstrdup(ev->text);
}

static void
put_metric(struct output *out, const struct line *l, int width)
{
	int	i, filled;

	text_value(out, l->value, width);
	put_unit(out, isfinite(l->value) ? l->metric->unit : NULL);
	if (l->metric->share && out->terminal && isfinite(l->value)) {
		filled = l->value < 0 ? 0 : l->value > 100 ? BAR_WIDTH :
		    (int)(l->value * BAR_WIDTH / 100 + 0.5);
		fputs(" [", out->fp);
		text_colour(out, GREEN);
		for (i = 0; i < BAR_WIDTH; i++)
			putc(i < filled ? '#' : ' ', out->fp);
		text_colour(out, PLAIN);
		putc(']', out->fp);
	}
	fputs(l->beside || l->metric->unit != NULL ? " " : "  ", out->fp);
	put_text(out->fp, l->metric->label);
}

static void
put_spread(struct output *out, const struct stats *s)
{
	if (s->runs < 2)
		return;
	fputs("  stddev ", out->fp);
	text_value(out, stats_stddev(s), 10);
	fprintf(out->fp, "  range %" PRIu64 " to %" PRIu64, s->min, s->max);
}

/* Prints a count and the metrics beside it; returns how many lines it used. */
static size_t
put_count(struct output *out, const struct line *l, size_t n, const char *name,
    int width)
{
	size_t	i, shown = 0;

	for (i = 1; i < n && l[i].beside; i++)
		shown += isfinite(l[i].value) != 0;
	text_colour(out, BOLD);
	text_count(out, &l->reading);
	text_colour(out, PLAIN);
	fputs("  ", out->fp);
	text_field(out, name, shown > 0 || (l->stats && l->stats->runs > 1) ||
	    l->reading.status == ESTIMATED || l->event->scale != 0 ? width : 0);
	if (l->stats != NULL)
		put_spread(out, l->stats);
	for (i = 1, shown = 0; i < n && l[i].beside; i++)
		if (isfinite(l[i].value)) {
			fputs(shown++ > 0 ? ", " : "  ", out->fp);
			put_metric(out, &l[i], shown > 1 ? 0 : 8);
		}
	text_remarks(out, l);
	return i;
}

static void
put_seconds(struct output *out, uint64_t ns, int width, const char *what)
{
	fprintf(out->fp, "%*.6f%s", width, (double)ns / 1e9, what);
}

static void
put_footer(struct output *out, const struct heading *h)
{
	put_seconds(out, h->elapsed, COUNT_WIDTH, "  seconds elapsed");
	if (h->has_usage) {
		fputs(" (", out->fp);
		put_seconds(out, h->user, 0, " user, ");
		put_seconds(out, h->system, 0, " system)");
	}
	if (h->runs > 0)
		fprintf(out->fp, "; mean of %" PRIu64 " run%s", h->runs,
		    h->runs == 1 ? "" : "s");
	putc('\n', out->fp);
}

void
text_write(struct output *out, const struct heading *h,
    const struct line *lines, size_t n)
{
	uint64_t	  mark = xmark();
	char		**names = xcalloc(n, sizeof(*names)), time[32] = "";
	size_t		  i, length;
	int		  width = 0;
	bool		  per_cpu = false;

	for (i = 0; i < n; i++) {
		per_cpu |= lines[i].reading.cpu >= 0;
		if (lines[i].event == NULL)
			continue;
		length = strlen(names[i] = line_name(&lines[i]));
		if (length <= NAME_WIDTH_MAX && (int)length > width)
			width = (int)length;
	}
	if (h->timed)
		snprintf(time, sizeof(time), "%10.3f ", (double)h->time / 1e9);
	for (i = 0; i < n;) {
		fputs(time, out->fp);
		if (lines[i].reading.cpu >= 0)
			fprintf(out->fp, "cpu%-4d", lines[i].reading.cpu);
		else if (per_cpu)
			fputs("all    ", out->fp);
		if (lines[i].event != NULL)
			i += put_count(out, lines + i, n - i, names[i], width);
		else
			put_metric(out, &lines[i++], COUNT_WIDTH);
		putc('\n', out->fp);
	}
	if (!h->timed)
		put_footer(out, h);
	xfree_since(mark);
}
