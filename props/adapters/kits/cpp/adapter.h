// Your library, as plumbline sees it.
#pragma once

#include "props/checks/adapter.h"

plumbline::Adapter make_adapter();
