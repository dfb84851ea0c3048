/* SPDX-License-Identifier: ISC */

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "options.h"

#define LETTERS		"+:AabC:cd:EeF:f:G:g:hIikLlMm:N:nOo:Pp:R:r:Ss:T:t:" \
			"uVvW:w:Xxz"
#define OPENBSD_FLAGS	"AcEefIiMmSt"
#define RUNS_MAX	1000000000

static const char usage[] =
    "usage: pctr [-P] [-C cpus] [-w wait [-N count]]     read the counters\n"
    "       pctr [-ku] [-C cpus] -s events               select and start\n"
    "       pctr -z | -x [-s events | counters]          zero; stop\n"
    "       pctr [-AcEeIikMSu] -s ctr -f function [-m umask] [-t thold]\n"
    "       pctr [-kOPuX] [-C cpus] [-s events] [-g set] [-w wait [-N count]]\n"
    "            [-r runs [-W warmups]] [-a | -G cgroup | -p pid] [command]\n"
    "       pctr -b [-R percent] [-r runs] [-s events] old ... ::: new ...\n"
    "       pctr [-T table] -l [pattern]                 list events\n"
    "       pctr [-T table] -n -s events                 show their codes\n"
    "       pctr -L                                      list tables and sets\n"
    "       pctr -v                                      explain this machine\n"
    "Output: -F text | csv | json | prom, -o file.  Source: -d driver | perf.\n"
    "See pctr(1).\n";

static const struct {
	const char	*letters;	/* the options that it takes */
	const char	*name;
	bool		 operands;
} forms[] = {
	[FORM_READ] =	{ "CdFoPT", "when reading the counters", false },
	[FORM_WATCH] =	{ "CdFNoPTw", "when watching the counters", false },
	[FORM_SELECT] =	{ "CdgksTu", "when selecting events", false },
	[FORM_PROGRAM] = { "CdksTu" OPENBSD_FLAGS,
			    "when programming a counter", false },
	[FORM_ZERO] =	{ "dgksTuz", "with -z", false },
	[FORM_STOP] =	{ "dgksTux", "with -x", false },
	[FORM_LIST] =	{ "FloT", "with -l", true },
	[FORM_TABLES] =	{ "FLo", "with -L", false },
	[FORM_SHOW] =	{ "dFgknosTu" OPENBSD_FLAGS, "with -n", false },
	[FORM_EXPLAIN] = { "dFoTv", "with -v", false },
	[FORM_COUNT] =	{ "aCdFGgkNOoPpsTuwX", "when counting", true },
	[FORM_REPEAT] =	{ "aCdFGgkOoPprsTuWX", "with -r", true },
	[FORM_COMPARE] = { "abCdFGgkOopRrsTuWX", "with -b", true }
};

/* Whether each option was given, and its last argument. */
struct given {
	bool		 flag[UCHAR_MAX + 1];
	const char	*value[UCHAR_MAX + 1];
	char		*complaint;	/* about the first unusable one */
};

static _Noreturn void
print_and_exit(const char *text)
{
	if (fputs(text, stdout) == EOF || fflush(stdout) == EOF)
		die("standard output: %s", strerror(errno));
	exit(0);
}

bool
is_counter_list(const char *s)
{
	return isdigit((unsigned char)*s) && s[strspn(s, "0123456789,")] == 0;
}

static char *
unknown_option(const struct given *g, int letter, const char *word)
{
	if (letter == 0)
		return xasprintf("unknown option %s; see pctr -h", word);
	if (g->flag['x'] && !isalnum(letter))
		return xstrdup("-x stops counters; for CSV use -F csv");
	if (letter == 'j')
		return xstrdup("unknown option -j; for JSON use -F json");
	if (g->flag['I'] && isdigit(letter))
		return xstrdup("-I is a cache state; to print at intervals use "
		    "-w seconds");
	return xasprintf("unknown option -%c; see pctr -h", letter);
}

static void
collect(struct options *o, struct given *g, int argc, char *argv[])
{
	static const struct option words[] = {
		{ "help", no_argument, NULL, 'h' },
		{ "version", no_argument, NULL, 'V' },
		{ NULL, 0, NULL, 0 }
	};
	int	ch;

	while ((ch = getopt_long(argc, argv, LETTERS, words, NULL)) != -1) {
		if (ch == 'h')
			print_and_exit(usage);
		if (ch == 'V')
			print_and_exit("pctr " VERSION "\n");
		if (ch == 's' || ch == 'g') {
			o->names = xappend(o->names, o->nnames,
			    sizeof(*o->names));
			o->names[o->nnames++] =
			    (struct naming){ optarg, ch == 'g' };
		} else if (g->complaint != NULL)
			;
		else if (ch == '?')
			g->complaint = unknown_option(g, optopt,
			    argv[optind - 1]);
		else if (ch == ':')
			g->complaint = xasprintf("-%c needs an argument; see "
			    "pctr -h", optopt);
		else if (g->value[ch] != NULL &&
		    strcmp(g->value[ch], optarg) != 0)
			g->complaint = xasprintf("-%c is given twice; keep one",
			    ch);
		g->flag[ch] = true;
		if (isalpha(ch) && strchr(LETTERS, ch)[1] == ':')
			g->value[ch] = optarg;
	}
	if (optind < argc)
		o->operands = argv + optind;
}

static bool
names_a_counter(const struct options *o)
{
	size_t	i;

	for (i = 0; i < o->nnames; i++)
		if (!o->names[i].is_set && is_counter_list(o->names[i].text))
			return true;
	return false;
}

static enum form
choose_form(const struct options *o, const bool *flag)
{
	static const struct {
		int		letter;
		enum form	form;
	} deciders[] = {
		{ 'l', FORM_LIST }, { 'L', FORM_TABLES }, { 'n', FORM_SHOW },
		{ 'z', FORM_ZERO }, { 'x', FORM_STOP }, { 'v', FORM_EXPLAIN },
		{ 'f', FORM_PROGRAM }, { 'b', FORM_COMPARE },
		{ 'r', FORM_REPEAT }
	};
	size_t	i;

	for (i = 0; i < nitems(deciders); i++)
		if (flag[deciders[i].letter])
			return deciders[i].form;
	if (names_a_counter(o))
		return FORM_PROGRAM;
	if (o->operands != NULL || flag['a'] || flag['p'] || flag['G'])
		return FORM_COUNT;
	if (o->nnames > 0)
		return flag['w'] ? FORM_COUNT : FORM_SELECT;
	return flag['w'] ? FORM_WATCH : FORM_READ;
}

static void
refuse_strays(const struct options *o, const struct given *g)
{
	const char	*word = o->operands != NULL ? *o->operands : NULL;
	const char	*name = forms[o->form].name;
	int		 c;

	if (g->flag['e'] && !g->flag['f'] && word != NULL)
		die("-e is edge detection; to name events use -s %s", word);
	if (g->flag['I'] && !g->flag['f'] && word != NULL &&
	    isdigit((unsigned char)*word))
		die("-I is a cache state; to print every %s ms use -w %g", word,
		    strtod(word, NULL) / 1000);
	if (word != NULL && !forms[o->form].operands) {
		if (o->form == FORM_STOP || o->form == FORM_ZERO ||
		    o->form == FORM_SHOW)
			die("%s: an operand has no meaning %s; use %s -s %s",
			    word, name, name + strlen("with "), word);
		die("%s: an operand has no meaning %s; see pctr -h", word,
		    name);
	}
	for (c = 'A'; c <= 'z'; c++) {
		if (!g->flag[c] || strchr(forms[o->form].letters, c) != NULL)
			continue;
		if (c == 'N' && !g->flag['w'])
			die("-N counts intervals, and needs -w");
		if (c == 'W' || c == 'R')
			die("-%c needs %s", c, c == 'W' ? "-r or -b" : "-b");
		if (strchr(OPENBSD_FLAGS, c) != NULL && !g->flag['f'])
			die("-%c goes with -s counter -f function only; see "
			    "pctr -h", c);
		die("-%c has no meaning %s; see pctr -h", c, name);
	}
}

static uint64_t
whole(const char *text, const char *what, uint64_t least, uint64_t most)
{
	uint64_t	n;

	if (parse_uint(text, 10, most, &n) == -1 || n < least)
		die("%s is %s: %s; give a whole number from %" PRIu64 " to %"
		    PRIu64, what, !is_counter_list(text) || strchr(text, ',') ?
		    "invalid" : n < least ? "too small" : "too large", text,
		    least, most);
	return n;
}

static double
fraction(const char *text, const char *what, const char *suffix, double least)
{
	char	*end;
	double	 x = strtod(text, &end);

	if (end == text || (*end != '\0' && strcmp(end, suffix) != 0) ||
	    !(x >= least && x <= 1e9))
		die("%s is invalid: %s; give a number from %g up, such as 0.5",
		    what, text, least);
	return x;
}

static unsigned int
choice(int letter, const char *text, const char *const *names,
    const char *menu)
{
	unsigned int	i;

	for (i = 0; names[i] != NULL; i++)
		if (strcasecmp(text, names[i]) == 0)
			return i;
	die("-%c %s: choose %s", letter, text, menu);
}

static void
take_values(struct options *o, const struct given *g)
{
	static const char *const formats[] =
	    { "text", "csv", "json", "prom", NULL };
	static const char *const sources[] = { "driver", "perf", NULL };
	const char *const	*v = g->value;
	const bool		*flag = g->flag;

	o->flags = (struct event_flags){
		.function = v['f'], .umask = v['m'], .threshold = v['t'],
		.states = flag['M'] * PCTR_UM_M | flag['E'] * PCTR_UM_E |
		    flag['S'] * PCTR_UM_S | flag['I'] * PCTR_UM_I,
		.any_agent = flag['A'], .cycles = flag['c'],
		.edge = flag['e'], .invert = flag['i']
	};
	o->mode = flag['u'] * MODE_USER | flag['k'] * MODE_KERNEL;
	o->table = v['T'];
	o->path = v['o'];
	o->cgroup = v['G'];
	o->per_cpu = flag['P'];
	o->machine = flag['a'];
	o->exact = flag['X'];
	o->with_orphans = flag['O'];
	o->gate = flag['R'];
	o->runs = o->form == FORM_COMPARE ? 10 : 1;
	if (v['F'] != NULL)
		o->format = (enum format)choice('F', v['F'], formats,
		    "text, csv, json or prom");
	if (v['d'] != NULL)
		o->source = (enum source_choice)(SOURCE_DRIVER +
		    choice('d', v['d'], sources, "driver or perf"));
	if (v['C'] != NULL) {
		o->cpus = xcalloc(1, sizeof(*o->cpus));
		if (cpuset_parse(o->cpus, v['C']) == -1)
			die("-C %s", failure());
	}
	if (v['p'] != NULL)
		o->pid = (pid_t)whole(v['p'], "process id", 1, INT_MAX);
	if (v['w'] != NULL)
		o->wait_ns = (uint64_t)(1e9 *
		    fraction(v['w'], "wait in seconds", "s", 0.001) + 0.25);
	if (v['N'] != NULL)
		o->intervals = whole(v['N'], "count", 1, RUNS_MAX);
	if (v['r'] != NULL)
		o->runs = whole(v['r'], "number of runs", o->gate ? 2 : 1,
		    RUNS_MAX);
	if (v['W'] != NULL)
		o->warmups = whole(v['W'], "number of warm-ups", 0, RUNS_MAX);
	if (v['R'] != NULL)
		o->gate_percent = fraction(v['R'], "percentage", "%", 0);
}

/* OpenBSD's form, by itself or under -n. */
static void
take_counter(struct options *o, const struct given *g)
{
	const char	*c;
	uint64_t	 code;

	o->counter = NO_COUNTER;
	if (o->form != FORM_PROGRAM && o->form != FORM_SHOW)
		return;
	if (o->nnames == 1 && names_a_counter(o)) {
		o->counter = (int)whole(o->names->text, "counter number", 0,
		    EVENT_MAX + PCTR_MAXSLOT - 1);
		o->nnames = 0;
		o->stops = !g->flag['f'] ||
		    parse_uint(g->value['f'], 16, 0, &code) == 0;
		for (c = OPENBSD_FLAGS; *c != '\0' && o->stops; c++)
			if (*c != 'f' && g->flag[(int)*c])
				die("-%c needs a function, and 0 or none stops "
				    "the counter; give event 0 to -f by name",
				    *c);
		return;
	}
	if (names_a_counter(o))
		die("-s takes one counter, or events; to stop several use -x");
	for (c = OPENBSD_FLAGS; *c != '\0'; c++)
		if (g->flag[(int)*c])
			die("-%c needs a counter, as in -s 0 -f c0", *c);
}

static void
check_combination(const struct options *o, const bool *flag)
{
	const char	*c;
	bool		 counting = o->form >= FORM_COUNT;

	if (flag['a'] + flag['p'] + flag['G'] > 1)
		die("-a, -G and -p each say what to count; keep one");
	if (flag['N'] && !flag['w'])
		die("-N counts intervals, and needs -w");
	if (flag['X'] && flag['w'])
		die("-X has no meaning with -w, as it needs whole runs");
	for (c = "brXO"; *c != '\0' && o->operands == NULL; c++)
		if (flag[(int)*c])
			die("-%c needs a command to run", *c);
	if (flag['R'] && o->nnames == 0)
		die("-R judges the first event; name it with -s or -g");
	if (o->form == FORM_SHOW && o->nnames == 0 && o->counter == NO_COUNTER)
		die("-n needs events; name them with -s or -g");
	if (o->form == FORM_LIST && o->operands != NULL && o->operands[1])
		die("%s: -l takes one pattern, after all options",
		    o->operands[1]);
	if ((o->form == FORM_ZERO || o->form == FORM_STOP) && o->mode != 0 &&
	    o->nnames == 0)
		die("-u and -k qualify events; name them with -s");
	if (o->format == FORMAT_PROM && o->form != FORM_READ)
		die("-F prom is for reading standing counters; use csv or "
		    "json");
	if (counting && o->source == SOURCE_DRIVER)
		die("the driver keeps standing counters only; drop -d driver, "
		    "or select with -s and watch with -w");
	if (o->table != NULL && strchr(o->table, '/') == NULL &&
	    o->form != FORM_LIST && o->form != FORM_SHOW)
		die("-T %s: another CPU's table goes with -l or -n only; to "
		    "count with a file, write ./%s", o->table, o->table);
}

void
options_parse(struct options *o, int argc, char *argv[])
{
	struct given	g = { 0 };

	memset(o, 0, sizeof(*o));
	collect(o, &g, argc, argv);
	o->form = choose_form(o, g.flag);
	if (o->form >= FORM_COUNT && o->operands != NULL)
		failure_status = EXIT_OWN_FAULT;
	if (g.complaint != NULL)
		die("%s", g.complaint);
	refuse_strays(o, &g);
	take_values(o, &g);
	take_counter(o, &g);
	check_combination(o, g.flag);
}
