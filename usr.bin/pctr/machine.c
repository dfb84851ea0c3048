/* SPDX-License-Identifier: ISC */

/*
 * The driver knows the counters best, then the CPU, then the table.  sysfs
 * tells which core types Linux drives, and on which CPUs.
 */

#include <dirent.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "machine.h"
#include "perf_abi.h"

static const char *const hybrid_pmus[] = {
	"cpu_core", "cpu_atom", "cpu_lowpower"
};

static struct machine	the_machine;
static bool		found;
static struct cpu_facts	cpu;
static struct pctr_info	driver;
static struct table	chosen;		/* by -T, if it has a name */
static struct table	tables[PCTR_MAXTYPE];
static struct cpuset	cpus[PCTR_MAXTYPE];
static char		names[PCTR_MAXTYPE][NAME_MAX + 1];

static uint32_t
driver_family(enum family family)
{
	static const uint32_t	of[FAMILY_ARM + 1] = {
		[FAMILY_P5] = PCTR_FAM_P5, [FAMILY_P6] = PCTR_FAM_P6,
		[FAMILY_P4] = PCTR_FAM_P4, [FAMILY_INTEL] = PCTR_FAM_INTEL,
		[FAMILY_AMD] = PCTR_FAM_AMD
	};

	return of[family];
}

/* Append a core type, with the counters that its table gives it. */
static struct coretype *
add_type(const char *name, const struct table *table, unsigned int section)
{
	struct coretype			*ct;
	const struct table_section	*s;
	uint32_t			 fixed;

	ct = &the_machine.type[the_machine.ntypes++];
	*ct = (struct coretype){ .name = name, .table = table,
	    .section = section, .perf_type = ATTR_TYPE_RAW,
	    .pmu = { .pp_ngeneral = PCTR_MAXCTR, .pp_counters = UINT32_MAX } };
	if (table == NULL)
		return ct;
	s = &table->section[section];
	/* Every arm64 PMU has a counter for cycles. */
	fixed = table->family == FAMILY_ARM && s->fixed == 0 ? 1 : s->fixed;
	ct->pmu = (struct pctr_pmu){ .pp_family = driver_family(table->family),
	    .pp_version = s->version, .pp_signature = table->signature,
	    .pp_coretype = s->coretype, .pp_ngeneral = s->general,
	    .pp_counters = (uint32_t)(((UINT64_C(1) << s->general) - 1) |
	    (uint64_t)fixed << s->general), .pp_features = s->features };
	if (cpu.pmu.pp_signature != 0)
		ct->pmu.pp_signature = cpu.pmu.pp_signature;
	return ct;
}

/* Whether Linux has this PMU; if so, the core type takes its name. */
static bool
find_in_perf(struct coretype *ct, const char *name)
{
	char		text[16];
	uint64_t	type;

	if (read_value(text, sizeof(text), SYSFS_PMU "/%s/type", name) == -1 ||
	    parse_uint(text, 10, UINT32_MAX, &type) == -1)
		return false;
	ct->name = name;
	ct->perf_type = (uint32_t)type;
	return ct->in_perf = true;
}

static int
read_cpus(struct cpuset *set, const char *name)
{
	char	path[PATH_MAX];

	snprintf(path, sizeof(path), SYSFS_PMU "/%s/cpus", name);
	return cpuset_read(set, path);
}

static unsigned int
section_named(const struct table *table, const char *name)
{
	unsigned int	i;

	for (i = 0; table != NULL && i < table->nsections; i++)
		if (strcmp(table->section[i].name, name) == 0)
			return i;
	return 0;
}

static const char *
pmu_of_coretype(const struct table *table, uint32_t coretype)
{
	unsigned int	i;

	for (i = 0; table != NULL && i < table->nsections; i++)
		if (coretype != 0 && table->section[i].coretype == coretype)
			return table->section[i].name;
	return coretype >> 24 == 0x20 ? "cpu_atom" : "cpu_core";
}

static void
types_from_table(const struct table *table)
{
	unsigned int	i;

	for (i = 0; i < table->nsections; i++)
		add_type(table->section[i].name, table, i);
}

static void
types_from_driver(const struct table *table)
{
	struct coretype	*ct;
	const char	*name;
	unsigned int	 i;

	for (i = 0; i < driver.pi_ntypes && i < PCTR_MAXTYPE; i++) {
		name = pmu_of_coretype(table, driver.pi_pmu[i].pp_coretype);
		ct = add_type(name, table, section_named(table, name));
		ct->pmu = driver.pi_pmu[i];
		if (driver.pi_ntypes == 1 && find_in_perf(ct, "cpu"))
			continue;
		if (!find_in_perf(ct, name) && driver.pi_ntypes == 1)
			ct->name = "cpu";
		if (driver.pi_ntypes > 1 && read_cpus(&cpus[i], name) == 0)
			ct->cpus = &cpus[i];
	}
}

bool
watchdog_is_on(void)
{
	char	value[8];

	return read_value(value, sizeof(value),
	    "/proc/sys/kernel/nmi_watchdog") == 0 && *value != '0';
}

bool
machine_smt(const struct coretype *ct)
{
	char	active[4];

	if (the_machine.foreign ||
	    read_value(active, sizeof(active), SYSFS_CPU "/smt/active") == -1)
		return (ct->pmu.pp_features & PCTR_FEAT_SMT) != 0;
	/* The small cores of a hybrid CPU have one thread each. */
	return *active == '1' && ct->pmu.pp_coretype >> 24 != 0x20;
}

/* A hybrid CPU whose small cores are turned off has one PMU, named cpu. */
static bool
one_type(const struct table *table)
{
	struct coretype	*ct;

	ct = add_type("cpu", table,
	    section_named(table, pmu_of_coretype(table, cpu.pmu.pp_coretype)));
	if (cpu.pmu.pp_ngeneral != 0 && table != NULL) {
		ct->pmu.pp_version = cpu.pmu.pp_version;
		ct->pmu.pp_ngeneral = cpu.pmu.pp_ngeneral;
		ct->pmu.pp_counters = cpu.pmu.pp_counters;
	}
	/* Each thread then has half of the counters. */
	if (ct->pmu.pp_family == PCTR_FAM_P4)
		ct->pmu.pp_features = machine_smt(ct) ? PCTR_FEAT_SMT : 0;
	return find_in_perf(ct, "cpu");
}

static void
types_from_sysfs(const struct table *table)
{
	struct coretype	*ct;
	size_t		 i;

	if (one_type(table))
		return;
	the_machine.ntypes = 0;
	for (i = 0; i < nitems(hybrid_pmus); i++) {
		if (read_cpus(&cpus[i], hybrid_pmus[i]) == -1)
			continue;
		ct = add_type(hybrid_pmus[i], table,
		    section_named(table, hybrid_pmus[i]));
		ct->cpus = &cpus[i];
		find_in_perf(ct, hybrid_pmus[i]);
	}
	if (the_machine.ntypes > 0)
		return;
	if (table != NULL && table->nsections > 1)
		types_from_table(table);
	else
		one_type(table);
}

static const struct table *
x86_or_power_table(void)
{
	uint32_t	family = cpu.pmu.pp_family;

	if (driver.pi_ntypes > 0)
		family = driver.pi_pmu[0].pp_family;
	if (chosen.name != NULL)
		return &chosen;
	if (table_for_cpu(tables, cpu.id) == 0 && (family == PCTR_FAM_NONE ||
	    family == driver_family(tables->family)))
		return tables;
	/* A hypervisor may give an old model number to a modern PMU. */
	if (family == PCTR_FAM_INTEL && table_open(tables, "intel") == 0)
		return tables;
	return NULL;
}

/* The table for an arm64 CPU, whose id is the machine's if it is the first. */
static const struct table *
arm_table(int number)
{
	struct table	*table = &tables[the_machine.ntypes];
	char		 text[24], id[sizeof(cpu.id)];
	uint64_t	 midr;

	if (read_value(text, sizeof(text), SYSFS_CPU
	    "/cpu%d/regs/identification/midr_el1", number) == -1 ||
	    parse_uint(text, 16, UINT64_MAX, &midr) == -1)
		return NULL;
	snprintf(id, sizeof(id), "arm-%02" PRIx64 "-%03" PRIx64 "-%" PRIx64,
	    midr >> 24 & 0xff, midr >> 4 & 0xfff,
	    (midr >> 16 & 0xf0) | (midr & 0xf));
	if (the_machine.ntypes == 0)
		memcpy(cpu.id, id, sizeof(id));
	if (chosen.name != NULL)
		return &chosen;
	/* Apple's cores number their events in their own way. */
	if ((midr >> 24 & 0xff) == 0x61 || table_for_cpu(table, id) == -1)
		return NULL;
	return table;
}

/* Only a CPU that is online shows its id, and a whole cluster may be off. */
static const struct table *
cluster_table(const char *pmu, const struct cpuset *set)
{
	const struct table	*table;
	struct table		*common = &tables[the_machine.ntypes];
	int			 number;

	CPUSET_FOREACH(number, set)
		if ((table = arm_table(number)) != NULL)
			return table;
	if (strncmp(pmu, "armv8", 5) != 0 && strncmp(pmu, "armv9", 5) != 0)
		return NULL;
	return table_open(common, "arm64") == 0 ? common : NULL;
}

/* Only a core PMU has a file named cpus. */
static void
types_from_arm_pmus(void)
{
	struct dirent	**entries = NULL;
	struct coretype	 *ct;
	unsigned int	  t;
	int		  i, n;

	n = scandir(SYSFS_PMU, &entries, NULL, alphasort);
	for (i = 0; i < n; free(entries[i++])) {
		if ((t = the_machine.ntypes) == PCTR_MAXTYPE ||
		    entries[i]->d_name[0] == '.' ||
		    read_cpus(&cpus[t], entries[i]->d_name) == -1)
			continue;
		snprintf(names[t], sizeof(names[t]), "%s", entries[i]->d_name);
		ct = add_type(names[t], cluster_table(names[t], &cpus[t]), 0);
		ct->cpus = &cpus[t];
		find_in_perf(ct, names[t]);
	}
	free(entries);
	if (the_machine.ntypes == 0)
		find_in_perf(add_type("cpu", arm_table(0), 0), "cpu");
}

const struct machine *
machine(void)
{
	if (found)
		return &the_machine;
	found = true;
	the_machine.ntypes = 0;
	memset(&cpu, 0, sizeof(cpu));
	if (the_machine.foreign)
		types_from_table(&chosen);
	else {
		machine_ask_cpu(&cpu);
		if (cpu.id[0] == '\0')
			types_from_arm_pmus();
		else if (driver.pi_ntypes > 0)
			types_from_driver(x86_or_power_table());
		else
			types_from_sysfs(x86_or_power_table());
	}
	if (the_machine.ntypes == 1)
		the_machine.type[0].cpus = NULL;
	the_machine.cpu_id = cpu.id[0] != '\0' ? cpu.id : "unknown";
	the_machine.virtual = cpu.virtual;
	return &the_machine;
}

int
machine_use_table(const char *name, bool counting)
{
	const struct table	*own;
	struct table		 table;

	if (table_open(&table, name) == -1)
		return -1;
	if (counting) {
		chosen.name = NULL;
		found = the_machine.foreign = false;
		own = machine()->type[0].table;
		if (own != NULL && own->family != table.family)
			return fail("%s: this CPU lays its codes out "
			    "differently; -n and -l take any table", name);
	}
	chosen = table;
	the_machine.foreign = !counting;
	found = false;
	return 0;
}

void
machine_use_driver(const struct pctr_info *info)
{
	driver = *info;
	found = false;
}
