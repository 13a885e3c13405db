#include "common/machine.h"

#include "gtest/gtest.h"
#include "tests/harness/files.h"

namespace puzzled {
namespace {

TEST(Quotas, AreTheTightestOfAGroupAndThoseAboveIt) {
  const testing::TemporaryFolder root;
  root.Write("proc/self/cgroup", "0::/pods/one\n");
  root.Write("sys/fs/cgroup/pods/one/cpu.max", "250000 100000\n");
  root.Write("sys/fs/cgroup/pods/one/memory.max", "max\n");
  root.Write("sys/fs/cgroup/pods/cpu.max", "max 100000\n");
  root.Write("sys/fs/cgroup/pods/memory.max", "1073741824\n");
  root.Write("sys/fs/cgroup/memory.max", "2147483648\n");
  const Quotas quotas = ReadQuotas(root.path());
  EXPECT_EQ(quotas.cores, 3);
  EXPECT_EQ(quotas.memory, 1 << 30);
}

TEST(Quotas, HeedTheMemoryAboveWhichAGroupIsThrottled) {
  const testing::TemporaryFolder root;
  root.Write("proc/self/cgroup", "0::/service\n");
  root.Write("sys/fs/cgroup/service/memory.high", "1073741824\n");
  root.Write("sys/fs/cgroup/service/memory.max", "2147483648\n");
  EXPECT_EQ(ReadQuotas(root.path()).memory, 1 << 30);
}

TEST(Quotas, AreFoundInAContainerOfTheFirstVersion) {
  const testing::TemporaryFolder root;
  root.Write("proc/self/cgroup", "4:memory:/docker/1f\n3:cpuset:/\n2:cpu,cpuacct:/docker/1f\n");
  root.Write("sys/fs/cgroup/memory/memory.limit_in_bytes", "536870912\n");
  root.Write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  root.Write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  const Quotas quotas = ReadQuotas(root.path());
  EXPECT_EQ(quotas.cores, 1);
  EXPECT_EQ(quotas.memory, 512 << 20);
}

TEST(Quotas, AreAbsentWhereThereIsNoLimit) {
  const testing::TemporaryFolder root;
  root.Write("proc/self/cgroup", "4:memory:/\n2:cpu:/\n0::/\n");
  root.Write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  root.Write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  root.Write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  const Quotas quotas = ReadQuotas(root.path());
  EXPECT_EQ(quotas.cores, std::nullopt);
  EXPECT_EQ(quotas.memory, std::nullopt);
}

}  // namespace
}  // namespace puzzled
