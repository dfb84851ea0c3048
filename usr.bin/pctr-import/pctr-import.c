/* SPDX-License-Identifier: ISC */

/* Make an event table from perf's JSON files, or from Intel's. */

#include <sys/stat.h>

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "import.h"
#include "table_word.h"

#define USAGE	"usage: pctr-import [-b] [-c cpu] [-f family] [-n name] " \
		"[pmu=]path ...\n"

/* In the order of the table's sections. */
static const char *const pmus[] = {
	"cpu", "cpu_core", "cpu_atom", "cpu_lowpower"
};

struct import {
	struct draft		draft;
	bool			bare;
	bool			own_cpus;	/* -c was given */
	struct json_list	events[nitems(pmus)];
	struct json_list	standard;	/* the architecture's events */
	struct name_map		standard_index;
};

static int
is_json(const struct dirent *entry)
{
	return fnmatch("*.json", entry->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0;
}

static int
read_folder(struct json_list *list, const char *path)
{
	struct dirent	**entries;
	int		  i, n, status = 0;

	if ((n = scandir(path, &entries, is_json, alphasort)) == -1)
		return fail("%s: %s", path, strerror(errno));
	for (i = 0; i < n; i++) {
		if (status == 0)
			status = json_read(list, xasprintf("%s/%s", path,
			    entries[i]->d_name));
		free(entries[i]);
	}
	free(entries);
	return status;
}

static int
read_standard(struct import *im, const char *folder)
{
	const struct json_object	*o;
	const char			*name;
	size_t				 i = im->standard.n;

	if (read_folder(&im->standard, folder) == -1)
		return -1;
	while (i < im->standard.n) {
		o = &im->standard.v[i++];
		if ((name = json_get(o, "EventName")) != NULL ||
		    (name = json_get(o, "MetricName")) != NULL)
			name_set(&im->standard_index, name, strlen(name), i);
	}
	return 0;
}

/* The architecture's object that this one refers to, or else this one. */
static const struct json_object *
standard_of(const struct import *im, const struct json_object *o)
{
	const char	*name = json_get(o, "ArchStdEvent");
	size_t		 i;

	if (name == NULL ||
	    (i = name_get(&im->standard_index, name, strlen(name))) == 0)
		return o;
	return &im->standard.v[i - 1];
}

/* In perf's tree, the mapfile and Arm's events are one or two folders up. */
static int
read_surroundings(struct import *im, char *folder)
{
	char	*slash = NULL, *mapfile;
	int	 up;

	for (up = 0; up < 2; up++) {
		if ((slash = memrchr(folder, '/', slash == NULL ?
		    strlen(folder) : (size_t)(slash - folder))) == NULL)
			break;
		mapfile = xasprintf("%.*s/mapfile.csv", (int)(slash - folder),
		    folder);
		if (access(mapfile, F_OK) == -1)
			continue;
		*slash = '\0';
		if (!im->own_cpus &&
		    mapfile_cpus(&im->draft, mapfile, slash + 1) == -1)
			return -1;
		return read_standard(im, folder);
	}
	return 0;
}

static size_t
pmu_index(const char *name, size_t length)
{
	size_t	i;

	for (i = 0; i < nitems(pmus); i++)
		if (strlen(pmus[i]) == length &&
		    strncasecmp(pmus[i], name, length) == 0)
			break;
	return i;
}

/* Metrics and the events of other units are passed over. */
static void
keep_core_events(struct import *im, const struct json_list *all, size_t pmu)
{
	const struct json_object	*o;
	struct json_list		*list;
	const char			*unit;
	size_t				 i, to;

	for (i = 0; i < all->n; i++) {
		o = &all->v[i];
		unit = json_get(o, "Unit");
		to = unit == NULL ? pmu : pmu_index(unit, strlen(unit));
		if (to == nitems(pmus) ||
		    json_get(standard_of(im, o), "MetricExpr") != NULL ||
		    (json_get(o, "EventName") == NULL &&
		    json_get(o, "ArchStdEvent") == NULL))
			continue;
		list = &im->events[to];
		list->v = xappend(list->v, list->n, sizeof(*o));
		list->v[list->n++] = *o;
	}
}

static int
read_operand(struct import *im, const char *path)
{
	struct json_list	 all = { 0 };
	struct stat		 st;
	char			 real[PATH_MAX];
	const char		*base;
	size_t			 length = strcspn(path, "="), pmu;

	if (path[length] == '=' &&
	    (pmu = pmu_index(path, length)) != nitems(pmus))
		path += length + 1;
	else
		pmu = 0;
	if (stat(path, &st) == -1 ||
	    (S_ISDIR(st.st_mode) && realpath(path, real) == NULL))
		return fail("%s: %s", path, strerror(errno));
	if (im->draft.name == NULL) {
		base = basename(S_ISDIR(st.st_mode) ? real : path);
		base = xstrndup(base, strcspn(base, "."));
		im->draft.name = name_is_valid(base) ? base : "imported";
	}
	if (!S_ISDIR(st.st_mode)) {
		if (json_read(&all, path) == -1)
			return -1;
	} else if (read_folder(&all, path) == -1 ||
	    read_surroundings(im, real) == -1)
		return -1;
	keep_core_events(im, &all, pmu);
	return 0;
}

static int
choose_family(struct import *im, const struct json_object *sample)
{
	static const struct keyword vendors[] = {
		{ "GenuineIntel", FAMILY_INTEL }, { "arm", FAMILY_ARM },
		{ "AuthenticAMD", FAMILY_AMD }, { "HygonGenuine", FAMILY_AMD },
		{ "power", FAMILY_POWER10 }, { NULL, 0 }
	};
	struct draft	*d = &im->draft;
	uint32_t	 family;

	if (d->ncpus > 0 && word_keyword(vendors, "vendor", d->cpus[0].vendor,
	    &family) == 0)
		d->family = (enum family)family;
	else if (json_get(sample, "Counter") != NULL)
		d->family = FAMILY_INTEL;
	else
		return fail("cannot tell whose events these are; give -c or "
		    "-f");
	if (d->family == FAMILY_POWER10 && d->cpus[0].low[0] < 0x80)
		d->family = d->cpus[0].low[0] == 0x4e ? FAMILY_POWER9 :
		    FAMILY_POWER8;
	d->has_family = true;
	return 0;
}

static int
convert(struct import *im, const struct json_object *o, struct draft_event *e)
{
	const struct json_object	*standard = standard_of(im, o);

	if (json_get(standard, "EventName") == NULL)
		return fail("%s:%u: %.60s is an architectural event; give its "
		    "folder inside perf's tree", o->file, o->line,
		    json_get(o, "ArchStdEvent"));
	if (convert_event(im->draft.family, o, standard, e) == -1)
		return fail("%s:%u: %.60s: %s", o->file, o->line, e->name,
		    failure());
	if (im->bare)
		e->description.text = NULL;
	return 0;
}

static bool
is_deprecated(const struct json_object *o)
{
	const char	*value = json_get(o, "Deprecated");

	return value != NULL && strcmp(value, "1") == 0;
}

static const char *
encoding(const struct draft_event *e)
{
	return xasprintf("%" PRIx64 " %" PRIx64, e->raw, e->extra);
}

static int
add_event(struct draft_section *s, const struct json_object *o,
    const struct draft_event *e)
{
	size_t	i;

	if ((i = name_get(&s->event_index, e->name, strlen(e->name))) != 0) {
		if (strcmp(encoding(e), encoding(&s->events[i - 1])) == 0)
			return 0;
		return fail("%s:%u: %s has a second code; name each core type, "
		    "as in cpu_atom=file", o->file, o->line, e->name);
	}
	s->events[s->head.nevents++] = *e;
	name_set(&s->event_index, e->name, strlen(e->name), s->head.nevents);
	return 0;
}

/* A deprecated name lives on as an alias of a current event, or of its code. */
static int
fill_section(struct import *im, const struct json_list *list,
    struct draft_section *s)
{
	struct name_map		 by_code = { .exact = true };
	struct draft_event	*v = xcalloc(list->n, sizeof(*v));
	const char		*key;
	size_t			 i, twin;

	s->events = xcalloc(list->n, sizeof(*v));
	for (i = 0; i < list->n; i++) {
		if (convert(im, &list->v[i], &v[i]) == -1)
			return -1;
		if (is_deprecated(&list->v[i]))
			continue;
		if (add_event(s, &list->v[i], &v[i]) == -1)
			return -1;
		key = encoding(&v[i]);
		if (name_get(&by_code, key, strlen(key)) == 0)
			name_set(&by_code, key, strlen(key), i + 1);
	}
	for (i = 0; i < list->n; i++) {
		if (!is_deprecated(&list->v[i]))
			continue;
		key = encoding(&v[i]);
		if ((twin = name_get(&by_code, key, strlen(key))) != 0)
			add_alias(s, v[i].name, v[twin - 1].name);
		else if (v[i].msr[0] == 0 && (v[i].flags & TF_SAMPLED) == 0)
			add_alias(s, v[i].name,
			    xasprintf("r%" PRIx64, v[i].raw));
	}
	size_section(im->draft.family, s);
	add_portable_names(im->draft.family, s);
	return 0;
}

static int
make_draft(struct import *im)
{
	struct draft	*d = &im->draft;
	size_t		 i;

	for (i = 0; i < nitems(pmus); i++) {
		if (im->events[i].n == 0)
			continue;
		if (i > 0 && im->events[0].n > 0)
			return fail("only some of the events have a core type; "
			    "name each, as in cpu_core=file");
		if (!d->has_family && choose_family(im, im->events[i].v) == -1)
			return -1;
		d->section[d->nsections].head.name = pmus[i];
		if (fill_section(im, &im->events[i],
		    &d->section[d->nsections++]) == -1)
			return -1;
	}
	if (d->nsections == 0)
		return fail("found no events of a CPU core");
	return draft_finish(d);
}

static int
take_option(struct import *im, int option)
{
	uint32_t	family;

	switch (option) {
	case 'b':
		im->bare = true;
		return 0;
	case 'c':
		im->own_cpus = true;
		return add_cpu(&im->draft, optarg);
	case 'f':
		if (word_keyword(draft_families, "family", optarg,
		    &family) == -1)
			return -1;
		if (family < FAMILY_INTEL)
			return fail("there is no JSON for the %s", optarg);
		im->draft.family = (enum family)family;
		im->draft.has_family = true;
		return 0;
	case 'n':
		im->draft.name = optarg;
		return word_name(optarg);
	case 'h':
		fputs(USAGE, stdout);
		exit(0);
	default:
		fputs(USAGE, stderr);
		exit(1);
	}
}

static int
import(int argc, char *argv[])
{
	struct import	im = { 0 };
	int		option;

	while ((option = getopt(argc, argv, "bc:f:hn:")) != -1)
		if (take_option(&im, option) == -1)
			return -1;
	if (optind == argc)
		return take_option(&im, '?');
	for (; optind < argc; optind++)
		if (read_operand(&im, argv[optind]) == -1)
			return -1;
	if (make_draft(&im) == -1)
		return -1;
	write_table(stdout, &im.draft);
	if (fflush(stdout) == EOF || ferror(stdout))
		return fail("standard output: %s", strerror(errno));
	return 0;
}

int
main(int argc, char *argv[])
{
	if (import(argc, argv) == 0)
		return 0;
	fputs("pctr-import: ", stderr);
	put_text(stderr, failure());
	putc('\n', stderr);
	return 1;
}
