/* SPDX-License-Identifier: ISC */

/* libFuzzer's way in.  $FUZZ_TARGET says which parser gets the input. */

#include <sys/mman.h>

#include <err.h>
#include <signal.h>
#include <string.h>

#include "confine.h"
#include "fuzz.h"
#include "machine.h"

int	LLVMFuzzerInitialize(int *, char ***);
int	LLVMFuzzerTestOneInput(const uint8_t *, size_t);

static const struct target {
	const char	*name;
	void		(*run)(struct input *);
} targets[] = {
	{ "event", fuzz_event }, { "table", fuzz_table }, { "set", fuzz_set },
	{ "rabbit", fuzz_rabbit }, { "import", fuzz_import },
	{ "wire", fuzz_wire }
};

static const struct target	*target;
static const uint8_t		*input_data;
static size_t			 input_size;
static int			 input_file;
static FILE			*sink;

const char *
confine(const char *path)
{
	static char	alias[32];

	if (strncmp(path, "/sys/", 5) == 0 && strstr(path, "/..") == NULL)
		return path;
	if (strcmp(path, INPUT_PATH) != 0)
		return "";
	require(ftruncate(input_file, 0) == 0);
	require(pwrite(input_file, input_data, input_size, 0) ==
	    (ssize_t)input_size);
	snprintf(alias, sizeof(alias), "/proc/self/fd/%d", input_file);
	return alias;
}

void
broken(const char *file, int line, const char *claim)
{
	dprintf(STDERR_FILENO, "%s:%d: untrue: %s\nlast failure: %s\n", file,
	    line, claim, failure());
	abort();
}

bool
accepted(int result)
{
	require(result >= 0 || (result == -1 && *failure() != '\0'));
	return result >= 0;
}

bool
choose_machine(struct input *in, unsigned int *mode)
{
	size_t	 length = strcspn(in->text, " \n");
	char	*name = in->text, *colon;

	if (length == in->size)
		return false;
	name[length] = '\0';
	in->text += length + 1;
	in->size -= length + 1;
	*mode = 0;
	if ((colon = strchr(name, ':')) != NULL) {
		*mode = colon[1] == 'u' ? MODE_USER : MODE_KERNEL;
		*colon = '\0';
	}
	if (strcmp(name, "-") != 0)
		return accepted(machine_use_table(name, false));
	/* Asking to count undoes the pose, whether or not the table suits. */
	machine_use_table("intel", true);
	return true;
}

struct output
discarded(const struct input *in)
{
	return (struct output){ .fp = sink, .name = "sink",
	    .format = (enum format)(in->size % FORMAT_PROM) };
}

/* The CPU time limit ends a run as a success, with its figures. */
static void
finish(int signo)
{
	(void)signo;
	raise(SIGUSR1);
}

int
LLVMFuzzerInitialize(int *argc, char ***argv) /* NOLINT: libFuzzer's types */
{
	const char	*name = getenv("FUZZ_TARGET");
	size_t		 i;

	(void)argc;
	(void)argv;
	for (i = 0; i < nitems(targets); i++)
		if (name != NULL && strcmp(name, targets[i].name) == 0)
			target = &targets[i];
	if (target == NULL)
		errx(1, "FUZZ_TARGET names no target");
	sink = fopencookie(NULL, "w", (cookie_io_functions_t){ 0 });
	if (sink == NULL || (input_file = memfd_create("input", 0)) == -1)
		err(1, "setting up");
	signal(SIGXCPU, finish);
	return 0;
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	uint64_t	mark = xmark();
	struct input	in = { memcpy(xcalloc(size + 1, 1), data, size), size };

	input_data = data;
	input_size = size;
	set_failure("%s", "");
	target->run(&in);
	xfree_since(mark);
	return 0;
}
