#include "model/backend/server.h"

#include <onnx/defs/schema.h>

int main(int argc, char** argv)
{
    using namespace lapidary;
    const auto loadSchemas = [] { onnx::OpSchemaRegistry::Schema("Add"); }; // the first lookup loads all
    return runServer(argc, argv,
                     {{"infer", serveInference},
                      {"documented schema", serveDocumentedSchema},
                      {"refit", serveReshapePlan},
                      {"run", serveRun},
                      {"timing", serveTiming},
                      {"executed graph", serveExecutedGraph},
                      {"runtime", serveRuntimeInfo},
                      {"syntax", serveSyntax},
                      {"known", serveKnownValues},
                      {"schemas", serveSchemas},
                      {"bodies", serveBodies},
                      {"input sizes", serveInputSizes},
                      {"strict inference", serveStrictInference}},
                     loadSchemas);
}
