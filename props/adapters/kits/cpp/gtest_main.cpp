// Runs each check that applies to the adapter as a GoogleTest test.
#include <gtest/gtest.h>

#include "adapter.h"
#include "props/gate/gtest.h"

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  plumbline::register_checks(make_adapter());
  return RUN_ALL_TESTS();
}
