/* SPDX-License-Identifier: ISC */

#include <linux/perf_event.h>

#include <atf-c.h>
#include <math.h>
#include <string.h>

#include "cpuset.h"
#include "keeper.h"
#include "perf_abi.h"
#include "stats.h"
#include "textfile.h"

#define CHECK_NEAR(expected, got, tolerance) do {			\
	double	x_ = (got);						\
									\
	ATF_CHECK_MSG(x_ > (expected) - (tolerance) &&			\
	    x_ < (expected) + (tolerance), "%s is %.9g", #got, x_);	\
} while (0)

#define CHECK_FIELD(field) do {						\
	struct perf_attr	ours = { .field = 1 };			\
	struct perf_event_attr	theirs = { .field = 1 };		\
									\
	ATF_CHECK_MSG(same_bytes(&ours, &theirs), #field);		\
} while (0)

static bool
same_bytes(const void *a, const void *b)
{
	return memcmp(a, b, PERF_ATTR_SIZE_VER7) == 0;
}

ATF_TC_WITHOUT_HEAD(abi_is_linuxs);
ATF_TC_BODY(abi_is_linuxs, tc)
{
	CHECK_FIELD(type);
	CHECK_FIELD(size);
	CHECK_FIELD(config);
	CHECK_FIELD(read_format);
	CHECK_FIELD(disabled);
	CHECK_FIELD(inherit);
	CHECK_FIELD(pinned);
	CHECK_FIELD(exclude_user);
	CHECK_FIELD(exclude_kernel);
	CHECK_FIELD(exclude_hv);
	CHECK_FIELD(exclude_idle);
	CHECK_FIELD(enable_on_exec);
	CHECK_FIELD(exclude_host);
	CHECK_FIELD(exclude_guest);
	CHECK_FIELD(bp_type);
	CHECK_FIELD(config1);
	CHECK_FIELD(config2);
	ATF_CHECK_EQ(PERF_ATTR_SIZE_VER7, offsetof(struct perf_attr, config3));
	ATF_CHECK_EQ(PERF_EVENT_IOC_ENABLE, PERF_ENABLE);
	ATF_CHECK_EQ(PERF_FLAG_PID_CGROUP, OPEN_CGROUP);
	ATF_CHECK_EQ(PERF_FLAG_FD_CLOEXEC, OPEN_CLOEXEC);
	ATF_CHECK_EQ(PERF_FORMAT_GROUP, ATTR_READ_GROUP);
	ATF_CHECK_EQ(PERF_COUNT_SW_DUMMY, ATTR_SW_DUMMY);
	ATF_CHECK_EQ(PERF_COUNT_SW_CGROUP_SWITCHES, ATTR_SW_CGROUP_SWITCHES);
}

ATF_TC_WITHOUT_HEAD(extrapolation);
ATF_TC_BODY(extrapolation, tc)
{
	ATF_CHECK_EQ(4000, extrapolate(1000, 4, 1));
	ATF_CHECK_EQ(3, extrapolate(2, 5, 3));
	ATF_CHECK_EQ(UINT64_C(1) << 63, extrapolate(UINT64_C(1) << 62, 2, 1));
	ATF_CHECK_EQ(UINT64_MAX, extrapolate(UINT64_C(1) << 62, 9, 1));
}

static struct stats
sample(const uint64_t *counts, size_t n, uint64_t offset)
{
	struct stats	s = { 0 };

	while (n-- > 0)
		stats_add(&s, &(struct reading){ .count = offset + counts[n] });
	return s;
}

ATF_TC_WITHOUT_HEAD(spread);
ATF_TC_BODY(spread, tc)
{
	const uint64_t	counts[] = { 1057, 2057, 3057 };
	struct stats	s = sample(counts, 3, 0);

	ATF_CHECK_EQ(2057, stats_reading(&s, ANY_CPU).count);
	CHECK_NEAR(1000, stats_stddev(&s), 1e-9);
	s = sample(counts, 3, UINT64_C(1) << 50);
	CHECK_NEAR(1000, stats_stddev(&s), 1e-3);
	s = sample(counts, 1, 0);
	ATF_CHECK(isnan(stats_stddev(&s)));
}

/* With a steady baseline of 100, the interval is t times the standard error. */
ATF_TC_WITHOUT_HEAD(students_t);
ATF_TC_BODY(students_t, tc)
{
	static const struct {
		size_t	freedom;
		double	t;		/* NIST's handbook, 1.3.6.7.2 */
	} table[] = {
		{ 1, 12.706 }, { 3, 3.182 }, { 7, 2.365 }, { 9, 2.262 },
		{ 19, 2.093 }, { 99, 1.984 }
	};
	uint64_t	counts[100] = { 0 };
	struct stats	steady = sample(counts, 10, 100), s;
	size_t		i, n;

	for (i = 0; i < nitems(table); i++) {
		/* One outlier of n has a standard error of 1. */
		counts[0] = n = table[i].freedom + 1;
		s = sample(counts, n, 100);
		CHECK_NEAR(1, stats_compare(&steady, &s).percent, 1e-9);
		CHECK_NEAR(1 + table[i].t, stats_compare(&steady, &s).high,
		    2e-3);
	}
}

ATF_TC_WITHOUT_HEAD(verdicts);
ATF_TC_BODY(verdicts, tc)
{
	const uint64_t	noise[] = { 0, 20, 40 }, none[] = { 0, 0, 0 };
	struct stats	a = sample(noise, 3, 980), b = sample(noise, 3, 1080);
	struct stats	zero = sample(none, 3, 0);

	/* Errors of 12.70 and 11.55 make 17.17; t is 3.182, at 3.96 degrees. */
	CHECK_NEAR(4.537, stats_compare(&a, &b).low, 2e-3);
	ATF_CHECK(stats_rose(&a, &b, 4));
	ATF_CHECK(!stats_rose(&a, &b, 5));
	ATF_CHECK(!stats_rose(&b, &a, 0));
	ATF_CHECK(stats_rose(&zero, &a, 1000));
	ATF_CHECK(!stats_rose(&zero, &zero, 0));
}

ATF_TC_WITHOUT_HEAD(cpu_lists);
ATF_TC_BODY(cpu_lists, tc)
{
	struct cpuset	set;

	ATF_REQUIRE_EQ(0, cpuset_parse(&set, "8191,7-9, 0,0,8-10,64"));
	ATF_CHECK_STREQ("0,7-10,64,8191", cpuset_format(&set));
	ATF_CHECK_EQ(-1, cpuset_parse(&set, "99999999999999999999999"));
}

ATF_TC_WITHOUT_HEAD(saved_files);
ATF_TC_BODY(saved_files, tc)
{
	const char	text[] = "\xef\xbb\xbf a\tb \r\n\r\nc\xc2\xa0z\rd\x1a";
	struct textfile	tf;

	ATF_REQUIRE_EQ(0, textfile_from(&tf, "f", text, sizeof(text) - 1));
	ATF_CHECK_STREQ("a b", textfile_line(&tf));
	ATF_CHECK_STREQ("c z", textfile_line(&tf));
	ATF_CHECK_EQ(3, tf.line);
	ATF_CHECK_STREQ("d", textfile_line(&tf));
	ATF_CHECK(textfile_line(&tf) == NULL);
	ATF_CHECK_EQ(-1, textfile_from(&tf, "f", "\xff\xfez\0", 4));
	ATF_CHECK_MATCH("UTF-16", failure());
}

static bool
survives_the_wire(unsigned int number)
{
	struct counter	sent = { .number = number, .event.text = "cs",
	    .identity = "cs", .summary = "cs" }, got = { 0 };
	struct wire	out = { 0 }, in = { .unpacking = true };

	wire_counter(&out, &sent, false);
	in.data = out.data;
	in.size = out.size;
	wire_counter(&in, &got, false);
	return !in.bad && got.number == number;
}

ATF_TC_WITHOUT_HEAD(counter_numbers);
ATF_TC_BODY(counter_numbers, tc)
{
	ATF_CHECK(survives_the_wire(COUNTER_MAX - 1));
	ATF_CHECK(!survives_the_wire(COUNTER_MAX));
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, counter_numbers);
	ATF_TP_ADD_TC(tp, abi_is_linuxs);
	ATF_TP_ADD_TC(tp, extrapolation);
	ATF_TP_ADD_TC(tp, spread);
	ATF_TP_ADD_TC(tp, students_t);
	ATF_TP_ADD_TC(tp, verdicts);
	ATF_TP_ADD_TC(tp, cpu_lists);
	ATF_TP_ADD_TC(tp, saved_files);
	return atf_no_error();
}
