// Serves the adapter on standard input and output.
#include "adapter.h"
#include "props/gate/serve.h"

int main() { return plumbline::serve(make_adapter()); }
