/* SPDX-License-Identifier: ISC */

/* Standing counters in Prometheus's text format. */

#include <inttypes.h>

#include "report.h"

enum series_kind { TOTAL, LEVEL, SCALE, DOUBT };

static const struct {
	const char	*name, *type, *help;
} families[] = {
	[TOTAL] = { "pctr_events_total", "counter",
	    "Events counted since the counter was selected or zeroed." },
	[LEVEL] = { "pctr_event_level", "gauge",
	    "Reading of an event that is a level and not a total." },
	[SCALE] = { "pctr_event_scale", "gauge",
	    "What one count of the event comes to in its unit." },
	[DOUBT] = { "pctr_event_disturbed", "gauge",
	    "1 if the count may be wrong or is missing, else 0." }
};

static void
put_label(FILE *fp, const char *before, const char *s)
{
	size_t	n;

	if (s == NULL)
		return;
	fprintf(fp, "%s=\"", before);
	for (; *s != '\0'; s += n) {
		if (*s == '"' || *s == '\\')
			putc('\\', fp);
		if ((n = utf8_length(s)) != 0 && (unsigned char)*s >= ' ')
			fwrite(s, 1, n, fp);
		else {
			fputs(*s == '\n' ? "\\n" : "?", fp);
			n = 1;
		}
	}
	putc('"', fp);
}

static bool
belongs(const struct line *l, enum series_kind kind)
{
	if (kind == SCALE)
		return l->event->scale != 0;
	return kind == DOUBT || (l->reading.status != NOT_COUNTED &&
	    (kind == LEVEL) == ((l->event->flags & EF_SNAPSHOT) != 0));
}

static void
put_sample(FILE *fp, const struct line *l, enum series_kind kind)
{
	fputs(families[kind].name, fp);
	put_label(fp, "{event", l->event->text);
	put_label(fp, ",mode", mode_name(l->event));
	put_label(fp, ",unit", l->event->unit);
	/* Two counters can have one name, but never one number. */
	fprintf(fp, ",counter=\"%u\"", l->counter->number);
	if (l->reading.cpu != ANY_CPU)
		fprintf(fp, ",cpu=\"%d\"", l->reading.cpu);
	if (kind == SCALE)
		fprintf(fp, "} %.17g\n", l->event->scale);
	else
		fprintf(fp, "} %" PRIu64 "\n", kind == DOUBT ?
		    l->reading.status != COUNTED : l->reading.count);
}

void
prom_write(struct output *out, const struct line *lines, size_t n)
{
	enum series_kind	kind;
	size_t			i;
	bool			introduced;

	for (kind = TOTAL; kind <= DOUBT; kind++)
		for (i = 0, introduced = false; i < n; i++) {
			if (!belongs(&lines[i], kind))
				continue;
			if (!introduced)
				fprintf(out->fp, "# HELP %s %s\n# TYPE %s %s\n",
				    families[kind].name, families[kind].help,
				    families[kind].name, families[kind].type);
			introduced = true;
			put_sample(out->fp, &lines[i], kind);
		}
}
