/* SPDX-License-Identifier: ISC */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "load.h"
#include "machine.h"

struct event_list	events;
struct metric_list	metrics;

void
use_table(const char *name)
{
	ATF_REQUIRE_MSG(machine_use_table(name, false) == 0, "%s", failure());
}

static void
reset(void)
{
	events = (struct event_list){ 0 };
	metrics = (struct metric_list){ 0 };
}

int
load_named(const char *name)
{
	reset();
	return set_load(&events, &metrics, name, 0);
}

int
load_text(const char *text, unsigned int mode)
{
	struct textfile	tf;

	reset();
	if (textfile_from(&tf, "f", text, strlen(text)) == -1)
		return -1;
	return set_parse(&events, &metrics, &tf, mode);
}

void
accepts(const char *text)
{
	ATF_REQUIRE_MSG(load_text(text, 0) == 0, "%s", failure());
}

void
refuses(const char *text, const char *message)
{
	ATF_REQUIRE_MSG(load_text(text, 0) == -1, "expected %s", message);
	ATF_CHECK_MSG(strncmp(failure(), message, strlen(message)) == 0,
	    "expected \"%s\", got \"%s\"", message, failure());
	ATF_CHECK(events.n == 0 && events.ngroups == 0 && metrics.n == 0);
}

const char *
groups(void)
{
	const char	*text = events.n > 0 ? events.v[0].text : "";
	size_t		 i;

	for (i = 1; i < events.n; i++)
		text = xasprintf("%s%s%s", text,
		    events.v[i].group == events.v[i - 1].group ? "," : " | ",
		    events.v[i].text);
	return text;
}

static double
count_of(const char *text, const char *counts)
{
	const char	*key = xasprintf(" %s=", text);
	const char	*found = strstr(xasprintf(" %s", counts), key);
	const char	*copy = strstr(text, " #");

	if (found != NULL)
		return strtod(found + strlen(key), NULL);
	if (copy != NULL)
		return count_of(xstrndup(text, (size_t)(copy - text)), counts);
	return NAN;
}

double
value_of(const char *label, const char *counts)
{
	double		value[EVENT_MAX];
	struct sample	sample = { value, 2 };
	size_t		i;

	for (i = 0; i < events.n; i++)
		value[i] = count_of(events.v[i].text, counts);
	for (i = 0; i < metrics.n; i++)
		if (strcmp(metrics.v[i].label, label) == 0)
			return metric_value(&metrics.v[i], &sample);
	atf_tc_fail("no metric \"%s\" among %s", label, groups());
}

void
check_value(const char *label, const char *counts, double expected)
{
	double	got = value_of(label, counts);

	ATF_CHECK_MSG(isnan(expected) ? isnan(got) :
	    got >= expected - 1e-9 && got <= expected + 1e-9,
	    "%s of %s: expected %g, got %g", label, counts, expected, got);
}
