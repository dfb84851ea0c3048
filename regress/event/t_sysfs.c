/* SPDX-License-Identifier: ISC */

/* Other machines, through a /sys of our own in a private mount namespace. */

#include <sys/mount.h>
#include <sys/stat.h>

#include <errno.h>
#include <sched.h>
#include <unistd.h>

#include "common.h"
#include "list.h"
#include "perf_abi.h"

#define PMU	SYSFS_PMU "/"

static void
put(const char *path, const char *text)
{
	char	*folder = xstrdup(path), *s;

	for (s = folder; (s = strchr(s + 1, '/')) != NULL; *s = '/') {
		*s = '\0';
		mkdir(folder, 0755);
	}
	atf_utils_create_file(path, "%s\n", text);
}

static void
put_pmu(const char *pmu, const char *file, const char *text)
{
	put(xasprintf(PMU "%s/%s", pmu, file), text);
}

static void
become(const char *cpu_id, uint32_t signature)
{
	unsigned int	uid = getuid(), gid = getgid();

	if (unshare(CLONE_NEWNS | (uid != 0 ? CLONE_NEWUSER : 0)) == -1)
		atf_tc_skip("no mount namespace: %s", strerror(errno));
	if (uid != 0) {
		atf_utils_create_file("/proc/self/setgroups", "deny");
		atf_utils_create_file("/proc/self/uid_map", "0 %u 1", uid);
		atf_utils_create_file("/proc/self/gid_map", "0 %u 1", gid);
	}
	ATF_REQUIRE(mount("none", "/", "", MS_REC | MS_PRIVATE, NULL) == 0);
	ATF_REQUIRE(mount("none", "/sys", "tmpfs", 0, NULL) == 0);
	snprintf(fake_cpu.id, sizeof(fake_cpu.id), "%s", cpu_id);
	fake_cpu.pmu.pp_signature = signature;
}

static void
put_hybrid(void)
{
	put_pmu("cpu_core", "type", "4");
	put_pmu("cpu_core", "cpus", "0-3");
	put_pmu("cpu_atom", "type", "10");
	put_pmu("cpu_atom", "cpus", "4-7,9");
}

static const char *
listing(const char *pattern)
{
	struct output	 o = { .format = FORMAT_JSON };
	static char	 text[65536];

	ATF_REQUIRE((o.fp = fmemopen(text, sizeof(text), "w")) != NULL);
	ATF_CHECK_MSG(list_events(&o, pattern, false) == 0, "%s", failure());
	fclose(o.fp);
	return text;
}

TEST(no_pmu)
{
	become("GenuineIntel-6-4E-3", 0x406e3);
	fake_cpu.virtual = true;
	ATF_CHECK_EQ(0xc5, event_of("branch-misses")->parts->raw);
	ATF_CHECK(machine()->virtual && !machine()->type->in_perf);
	ATF_CHECK_STREQ("skylake", machine()->type->table->name);
	ATF_CHECK_EQ(0x7f, machine()->type->pmu.pp_counters);
	ATF_CHECK_EQ(1, cpu_questions);
}

TEST(more_counters_without_smt)
{
	become("GenuineIntel-6-4E-3", 0x406e3);
	fake_cpu.pmu = (struct pctr_pmu){ PCTR_FAM_INTEL, 4, 0x406e3,
	    .pp_ngeneral = 8, .pp_counters = 0x7ff };
	put_pmu("cpu", "type", "4");
	put(SYSFS_CPU "/smt/active", "0");
	ATF_CHECK(machine()->type->in_perf && !machine_smt(machine()->type));
	ATF_CHECK_EQ(0xff, event_of("L2_RQSTS.MISS")->parts->counters);
	ATF_CHECK_EQ(0x0f,
	    event_of("MEM_LOAD_RETIRED.L1_HIT")->parts->counters);
	ATF_CHECK_EQ(0x400, event_of("ref-cycles")->parts->counters);
	/* Linux lists no in_tx, so it would drop the bit. */
	refused("cycles:intx", 0, "no transactions");
}

TEST(unknown_model)
{
	become("GenuineIntel-6-FE-0", 0xf06e0);
	put_hybrid();
	ATF_CHECK_EQ(2, event_of("instructions")->nparts);
	ATF_CHECK_EQ(0x1234, event_of("r1234")->parts->config);
	ATF_CHECK_EQ(0xa00010003,
	    event_of("dTLB-load-misses")->parts[1].config);
}

TEST(unknown_vendor)
{
	const struct event	*ev;

	become("SomeoneElse-7-1-0", 0x710);
	put_pmu("cpu", "type", "4");
	put_pmu("cpu", "format/event", "config:4-11");
	put_pmu("cpu", "format/umask", "config:12-15");
	ev = event_of("instructions");
	ATF_CHECK(ev->parts->type == ATTR_TYPE_HARDWARE &&
	    ev->parts->config == 1);
	ATF_CHECK(ev->flags & EF_PERF_ONLY);
	ATF_CHECK_EQ(0x3120,
	    event_of("cpu/event=0x12,umask=3/")->parts->config);
	ATF_CHECK_STREQ("--ku 1234 unknown function",
	    event_summary(event_of("r1234")));
	ATF_CHECK_MATCH("page-faults", listing("fault"));
}

TEST(old_model_number_on_a_new_pmu)
{
	become("GenuineIntel-15-6-1", 0xf61);
	fake_cpu.pmu = (struct pctr_pmu){ PCTR_FAM_INTEL, 2, 0xf61,
	    .pp_ngeneral = 4, .pp_counters = 0x7f };
	ATF_CHECK_EQ(0xc0, event_of("instructions")->parts->raw);
}

TEST(pentium4)
{
	become("GenuineIntel-15-2-9", 0xf29);
	put(SYSFS_CPU "/smt/active", "0");
	ATF_CHECK_EQ(2, event_of("MEMORY_LOADS")->nparts);
	refused("UOP_TYPE", 0, "only tags");
	refused("INSTR_RETIRED,active=single", 0, "without Hyper-Threading");
}

TEST(hybrid)
{
	const struct event	*ev;

	become("GenuineIntel-6-97-2", 0x90672);
	put_hybrid();
	put_pmu("cpu_core", "events/slots", "event=0x00,umask=0x4");
	ev = event_of("cycles");
	ATF_REQUIRE_EQ(2, ev->nparts);
	ATF_CHECK(ev->parts[0].type == 4 && ev->parts[1].type == 10);
	ATF_CHECK_STREQ("0-3", cpuset_format(ev->parts[0].cpus));
	ATF_CHECK_STREQ("4-7,9", cpuset_format(ev->parts[1].cpus));
	ATF_CHECK_EQ(10, event_of("cpu_atom/r1a/")->parts->type);
	ev = event_of("slots");
	ATF_CHECK(ev->nparts == 1 && ev->parts->config == 0x400);
}

TEST(hybrid_with_small_cores_off)
{
	become("GenuineIntel-6-97-2", 0x90672);
	put_pmu("cpu", "type", "4");
	ATF_CHECK_EQ(1, event_of("cycles")->nparts);
	ATF_CHECK(event_of("TOPDOWN.SLOTS")->parts->cpus == NULL);
	refused("TOPDOWN_FE_BOUND.ALL", 0, "unknown event");
}

TEST(core_types_in_the_drivers_order)
{
	const struct pctr_info	 info = { .pi_ntypes = 2, .pi_pmu = {
	    { PCTR_FAM_INTEL, 5, 0x90672, 0x20000001, 6, 0x1fe, 48, 48, 0, 5 },
	    { PCTR_FAM_INTEL, 5, 0x90672, 0x40000001, 8, 0xfff, 48, 48, 0,
		4 } } };
	const struct part	*p;

	become("GenuineIntel-6-97-2", 0x90672);
	put_hybrid();
	machine_use_driver(&info);
	p = event_of("TOPDOWN_FE_BOUND.ALL")->parts;
	ATF_CHECK(p->coretype == 0 && p->type == 10 && p->counters == 0x3e);
	ATF_CHECK_EQ(1, event_of("TOPDOWN.SLOTS")->parts->coretype);
}

TEST(table_for_counting_must_suit)
{
	become("GenuineIntel-6-4E-3", 0x406e3);
	ATF_CHECK(machine_use_table("amdzen3", true) == -1);
	ATF_REQUIRE(machine_use_table("icelake", true) == 0);
	ATF_CHECK_STREQ("icelake", machine()->type->table->name);
	ATF_CHECK(!machine()->foreign);
}

TEST(big_little)
{
	const struct event	*ev;

	become("", 0);
	put(SYSFS_CPU "/cpu0/regs/identification/midr_el1",
	    "0x00000000412fd050");
	put(SYSFS_CPU "/cpu5/regs/identification/midr_el1",
	    "0x00000000414fd0b0");
	put_pmu("armv8_cortex_a55", "type", "8");
	put_pmu("armv8_cortex_a55", "cpus", "0-3");
	put_pmu("armv8_cortex_a55", "format/event", "config:0-15");
	put_pmu("armv8_cortex_a55", "events/inst_retired", "event=0x0008");
	put_pmu("armv8_cortex_a55", "events/ld_retired", "event=0x0006");
	put_pmu("armv8_cortex_a76", "type", "9");
	put_pmu("armv8_cortex_a76", "cpus", "4-7");
	put_pmu("armv8_cortex_a76", "format/event", "config:0-15");
	put_pmu("armv8_cortex_a76", "format/threshold", "config1:5-16");
	put_pmu("armv8_cortex_a76", "events/inst_retired", "event=0x0008");
	put_pmu("armv8_cortex_a76", "events/cpu_cycles", "event=0x0011");
	put_pmu("arm_dsu_0", "type", "11");
	put_pmu("arm_dsu_0", "cpumask", "0");

	ATF_REQUIRE_EQ(2, machine()->ntypes);
	ATF_CHECK_STREQ("arm-41-d05-20", machine()->cpu_id);
	ATF_CHECK_STREQ("cortex-a76", machine()->type[1].table->name);
	ev = event_of("instructions");
	ATF_REQUIRE_EQ(2, ev->nparts);
	ATF_CHECK(ev->parts[0].type == 8 && ev->parts[1].type == 9);
	ATF_CHECK_STREQ("4-7", cpuset_format(ev->parts[1].cpus));
	ATF_CHECK_EQ(1, event_of("r6")->nparts);
	ATF_CHECK_EQ(2, event_of("r70")->nparts);
	ATF_CHECK_EQ(2 << 5, event_of("armv8_cortex_a76/r8,threshold=2/")->
	    parts->config1);
	/* These would open and read 0, or count half of the machine. */
	refused("L1D_CACHE_REFILL", 0, "would count 0");
	refused("r4004", 0, "would count 0");
	refused("cycles", 0, "armv8_cortex_a55 does not have");
}

static void
put_uncore(void)
{
	const char	*pmu;
	int		 i;

	for (i = 0; i < 12; i++) {
		pmu = xasprintf("uncore_imc_%d", i);
		put_pmu(pmu, "type", xasprintf("%d", 20 + i));
		put_pmu(pmu, "cpumask", "0,28");
		put_pmu(pmu, "format/event", "config:0-7,21");
		put_pmu(pmu, "format/umask", "config:8-15");
		put_pmu(pmu, "format/filter", "config1:32-63");
		put_pmu(pmu, "events/cas_count_read", "event=0x04,umask=0x03");
		put_pmu(pmu, "events/cas_count_read.scale", "6.103515625e-5");
		put_pmu(pmu, "events/cas_count_read.unit", "MiB");
		put_pmu(pmu, "events/rank", "event=1,filter=?");
	}
	put_pmu("uncore_imc_free_running_0", "type", "40");
	put_pmu("uncore_imc_free_running_0", "events/level", "config=2");
	put_pmu("uncore_imc_free_running_0", "events/level.snapshot", "1");
	put_pmu("msr", "type", "7");
	put_pmu("msr", "format/event", "config:0-63");
	put_pmu("msr", "events/tsc", "event=0x00");
	put_pmu("software", "type", "1");
}

TEST(uncore)
{
	const struct event	*ev;

	become("GenuineIntel-6-55-4", 0x50654);
	put_uncore();
	ev = event_of("IMC/CAS_COUNT_READ/");
	ATF_REQUIRE(ev->kind == EVENT_SYSFS && ev->nparts == 12);
	ATF_CHECK(ev->flags == EF_MACHINE_WIDE && ev->scale == 1.0 / 16384);
	ATF_CHECK_STREQ("MiB", ev->unit);
	ATF_CHECK(ev->parts[11].type == 31 && ev->parts[11].config == 0x304);
	ATF_CHECK_STREQ("0,28", cpuset_format(ev->parts[11].cpus));
	ATF_CHECK_STREQ("uncore_imc/cas_count_read/", event_canonical(ev));
	ATF_CHECK_STREQ(event_canonical(ev),
	    event_canonical(event_of("uncore_imc_[0-9]*/umask=3,event=4/")));
	ATF_CHECK_EQ(1, event_of("uncore_imc_1/r304/")->nparts);
	ATF_CHECK_EQ(2, event_of("imc_1?/event=4/")->nparts);
	ev = event_of("imc/event=0x1ff,filter=5,name=x/");
	ATF_CHECK(ev->parts->config == 0x2000ff && ev->scale == 0);
	ATF_CHECK_EQ(UINT64_C(5) << 32, ev->parts->config1);
	ATF_CHECK_STREQ("x", ev->text);
	ATF_CHECK_EQ(1, event_of("imc/rank,filter=1/")->parts->config);
	ATF_CHECK_EQ(EF_SNAPSHOT, event_of("imc_free_running/level/")->flags);
	ATF_CHECK_STREQ("page-faults:u",
	    event_canonical(event_of("software/config=2,config1=0/u")));
	ATF_CHECK_EQ(0, event_of("msr/tsc/uk")->mode);
	ATF_CHECK_EQ(0, cpu_questions);

	ATF_CHECK_EQ(7, event_of("tsc")->parts->type);
	ATF_CHECK_EQ(12, event_of("cas_count_read")->nparts);
	refused("imc/event=0x200/", 0, "from 0 to 0x1ff");
	refused("imc/rank/", 0, "needs a value for filter=");
	refused("imc/nothing/", 0, "no event or term nothing");
	refused("imc/cas_count_read/u", 0, "give it no mode");
	refused("msr/tsc/:u", 0, "give it no mode");
	refused("msr/tsc/", K, "give it no mode");
	refused("software/config=3/u", 0, "only in kernel mode");
	/* One row for all the boxes. */
	ATF_CHECK_MATCH("^[^}]*\"uncore_imc/cas_count_read/\"[^}]*}.$",
	    listing("cas_count"));
}

TEST(tracepoints)
{
	struct event_list	list;

	become("GenuineIntel-6-4E-3", 0x406e3);
	refused("sched:sched_switch", 0, "need tracefs mounted");
	put("/sys/kernel/tracing/events/sched/sched_switch/id", "316");
	put("/sys/kernel/tracing/events/sched/sched_wakeup/id", "318");
	put("/sys/kernel/tracing/events/sched/enable", "0");
	put("/sys/kernel/tracing/events/9p/9p_client_req/id", "7");
	list = list_of("sched:sched_switch:k,sch*:*,9p:9p_client_req");
	ATF_REQUIRE_EQ(4, list.n);
	ATF_CHECK(list.v->kind == EVENT_KERNEL &&
	    list.v->parts->type == ATTR_TYPE_TRACEPOINT);
	ATF_CHECK(list.v[1].parts->config == 316 &&
	    list.v[2].parts->config == 318);
	ATF_CHECK_STREQ("sched:sched_wakeup", list.v[2].text);
	ATF_CHECK_STREQ("sched:sched_switch", event_canonical(list.v));
	put("/sys/kernel/tracing/events/syscalls/sys_enter_write/id", "9");
	ATF_CHECK_EQ(U, event_of("syscalls:sys_enter_write:u")->mode);
	refused("sched:SCHED_SWITCH", 0, "no such tracepoint");
	refused("sched:sched_switch:u", 0, "only in kernel mode");
	ATF_CHECK_MATCH("sched:sched_wakeup", listing("sched:sched_w"));
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, no_pmu);
	ATF_TP_ADD_TC(tp, more_counters_without_smt);
	ATF_TP_ADD_TC(tp, unknown_model);
	ATF_TP_ADD_TC(tp, unknown_vendor);
	ATF_TP_ADD_TC(tp, old_model_number_on_a_new_pmu);
	ATF_TP_ADD_TC(tp, pentium4);
	ATF_TP_ADD_TC(tp, hybrid);
	ATF_TP_ADD_TC(tp, hybrid_with_small_cores_off);
	ATF_TP_ADD_TC(tp, core_types_in_the_drivers_order);
	ATF_TP_ADD_TC(tp, table_for_counting_must_suit);
	ATF_TP_ADD_TC(tp, big_little);
	ATF_TP_ADD_TC(tp, uncore);
	ATF_TP_ADD_TC(tp, tracepoints);
	return atf_no_error();
}
