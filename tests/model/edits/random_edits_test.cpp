#include "model/edits/compose/extract_part.h"
#include "model/edits/compose/merge_models.h"
#include "model/ir/graph/references.h"
#include "model/session/document.h"
#include "tests/model/edits/edit_checks.h"
#include "tests/model/edits/random_graph.h"
#include "tests/support/sweeps.h"

#include <random>

namespace lapidary::test {

class RandomEditsTest : public QObject {
    Q_OBJECT

    /// Semantics-preserving edits in recipe syntax, one step per line. Each $ placeholder is replaced by a random part
    /// of the model.
    static QStringList listEquivalentEditTemplates()
    {
        return {
            "'edit': 'prefix', 'prefix': '$fresh/', 'keep': ['$kind', '$kind2']",
            "'edit': 'replace-names', 'find': '([vw])', 'replacement': '$fresh\\\\1', 'regex': true",
            "'edit': 'rename', 'names': [{'from': '$value', 'to': '$fresh'}]",
            "'edit': 'rename-node', 'node': '$node', 'name': '$fresh'",
            "'edit': 'add-node', 'op': 'Identity', 'on': '$value'",
            "'edit': 'add-node', 'op': 'Mul', 'on': '$computed', 'inputs': ['=1']",
            "'edit': 'add-node', 'op': 'Neg', 'on': '$computed', 'name': '$fresh'\n'edit': 'bypass', 'node': '$fresh'",
            QStringLiteral(
                "'edit': 'add-output', 'values': ['$inner']\n'edit': 'prune'\n'edit': 'remove-output', 'outputs': "
                "['$inner']"),
            "'edit': 'cast', 'name': '$input', 'type': 'float64'\n'edit': 'cast', 'name': '$input', 'type': 'float32'",
            "'edit': 'layout', 'input': '$input'\n'edit': 'layout', 'input': '$input', 'channels_last': false",
            "'edit': 'preprocess', 'input': '$input', 'scale': [2], 'deviation': [2, 2, 2, 2]",
            QStringLiteral(
                "'edit': 'make-input', 'weight': '$weight', 'keep_default': true\n'edit': 'freeze-input', 'input': "
                "'$weight'"),
            "'edit': 'expand-out-dim', 'axis': -1\n'edit': 'set-doc', 'value': '$value', 'text': 'doc'",
            "'edit': 'set-metadata', 'set': [{'name': '$fresh', 'value': 'x'}]",
        };
    }

    static QStringList listBreakingEditTemplates()
    {
        return {
            "'edit': 'delete-node', 'nodes': ['$node']",
            "'edit': 'bypass', 'node': '$node'",
            "'edit': 'reconnect', 'node': '$node', 'input': 0, 'value': '$value'",
            "'edit': 'set-attribute', 'node': '$node', 'set': [{'name': 'alpha', 'value': '2'}]",
            "'edit': 'add-node', 'op': 'Plugin', 'domain': 'custom', 'replacing': ['$node']",
            "'edit': 'add-node', 'op': 'Add', 'inputs': ['$value', '$computed']",
            "'edit': 'extract', 'from': ['$inner']",
            "'edit': 'extract', 'nodes': ['$node']",
            "'edit': 'set-weight', 'weight': '$weight', 'value': '3'",
            "'edit': 'set-cells', 'weight': '$weight', 'cells': [{'at': [1, 2, 3], 'value': '3'}]",
            "'edit': 'make-input', 'weight': '$weight'",
            "'edit': 'remove-input', 'inputs': ['$input']",
        };
    }

    static std::vector<Edit> instantiateTemplate(QString text, const Model& model, std::mt19937& random)
    {
        const Index& index = model.index();
        const auto substitute = [&](const QString& placeholder, const std::string& name) {
            text.replace(placeholder, QString::fromStdString(name));
        };
        const auto pickValue = [&](const std::function<bool(const Value&)>& predicate) {
            std::vector<ValueId> ids;
            for (ValueId id = 0; id < std::ssize(index.values()); ++id) {
                if (predicate(index.value(id)))
                    ids.push_back(id);
            }
            return ids.empty() ? std::string() : makeValueReference(index, ids[random() % ids.size()]);
        };
        const auto isFloat = [&](const Value& value) {
            return value.producer != noId && !value.name.contains("_on") && !value.name.contains("Identity_output");
        };
        const std::array kinds{"inputs", "outputs", "nodes", "edges", "initializers", "value-infos", "functions"};
        substitute("$kind2", kinds[random() % kinds.size()]);
        substitute("$kind", kinds[random() % kinds.size()]);
        substitute("$fresh", std::format("v{}_", random()));
        substitute("$value", pickValue([](const Value& value) {
                       return !value.name.contains("_on") && !value.name.contains("_goes");
                   }));
        substitute("$computed", pickValue([&](const Value& value) {
                       return isFloat(value) && index.node(value.producer).proto->op_type() != "Identity";
                   }));
        substitute("$inner", pickValue([&](const Value& value) {
                       return isFloat(value) && value.scope == mainScope && !value.isOutput;
                   }));
        substitute("$input", pickValue([&](const Value& value) {
                       return value.isInput && value.scope == mainScope &&
                              !value.declared->type().tensor_type().shape().dim().empty();
                   }));
        substitute("$weight",
                   pickValue([](const Value& value) { return value.initializer && value.scope == mainScope; }));
        substitute("$node", index.nodes().empty()
                                ? ""
                                : makeNodeReference(index, static_cast<NodeId>(random() % index.nodes().size())));

        std::vector<Edit> edits;
        for (const QString& line : text.split(u'\n'))
            edits.push_back(parseEdit(line.toUtf8()));
        return edits;
    }

    /// Runs `model` once per branch. The inputs are generated by position in `reference`, and matched to those of
    /// `model` by name.
    static std::vector<double> computeOutputs(const Model& model, const Model& reference)
    {
        std::vector<Inputs> sets(2);
        for (const ValueId id : reference.index().getRequiredInputs()) {
            const std::string name(reference.index().value(id).name);
            for (const int branch : {0, 1}) {
                if (const ValueId candidateId = model.index().find(name);
                    candidateId != noId && model.index().value(candidateId).isInput)
                    sets[branch][name] = RuntimeValue::fromTensor(
                        id == 0 ? makeTensor<char>({}, onnx::TensorProto::BOOL, {}, {static_cast<char>(branch)})
                                : makeRandomTensor({}, {2, 4, 8, 8}, id));
            }
        }
        std::vector<double> numbers;
        for (const RunResult& result : Executor(model, {.optimizes = false}).run(sets))
            numbers.append_range(flattenOutputs(result));
        return numbers;
    }

    static void addSeeds(int defaultCount)
    {
        QTest::addColumn<unsigned>("seed");
        for (int seed = 0; seed < (isThorough() ? 25 * defaultCount : defaultCount); ++seed)
            QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
    }

private slots:
    void equivalentEditsPreserveOutputs_data() { addSeeds(4); }
    void equivalentEditsPreserveOutputs()
    {
        QFETCH(const unsigned, seed);
        std::mt19937 random(seed);
        const Model original = makeRandomGraph(seed);
        QStringList templates = listEquivalentEditTemplates();
        std::ranges::shuffle(templates, random);
        Model model = original;
        for (const QString& text : std::as_const(templates)) {
            for (const Edit& edit : instantiateTemplate(text, model, random)) {
                const Result<EditResult> edited = applyEdit(edit, model);
                QVERIFY2(edited, qPrintable(edit.description() + ": " + (edited ? QString() : edited.error().message)));
                model = edited->model;
            }
        }
        QCOMPARE(getFirstError(model), "");
        QVERIFY(computeOutputs(model, model) == computeOutputs(original, original));
        const onnx::TensorAnnotation& annotation = model.graph().quantization_annotation().at(0);
        QVERIFY(model.index().find(annotation.tensor_name()) != noId);
        QVERIFY(model.index().find(annotation.quant_parameter_tensor_names(0).value()) != noId);
    }

    void extractThenMergePreservesOutputs_data() { addSeeds(3); }
    void extractThenMergePreservesOutputs()
    {
        QFETCH(const unsigned, seed);
        const Model original = makeRandomGraph(seed + 100);
        const std::string splitValue = std::format("v{}", seed % 5);
        const Model head = applyAndCheckEdit(original, ExtractPart{.to = {splitValue}});
        const Model tail = applyAndCheckEdit(original, ExtractPart{{splitValue}, {"v7", "v5"}});
        MergeModels merge;
        for (const std::string& name : getValueNames(tail.index(), tail.index().getRequiredInputs())) {
            if (head.index().find(name) != noId)
                merge.connections.push_back({name, name});
        }
        QVERIFY(computeOutputs(merge.mergeModels(head, tail, {}).model, original) ==
                computeOutputs(original, original));
    }

    void undoAndRecipeReplayReproduceBytes_data() { addSeeds(3); }
    void undoAndRecipeReplayReproduceBytes()
    {
        QFETCH(const unsigned, seed);
        std::mt19937 random(seed);
        const Model original = makeRandomGraph(seed + 200);
        QStringList templates = listEquivalentEditTemplates() + listBreakingEditTemplates();
        std::ranges::shuffle(templates, random);
        Document document(original);
        std::vector<std::string> states{getModelBytes(original)};
        Recipe recipe;
        for (const QString& text : templates.first(14)) {
            const Edit edit = instantiateTemplate(text, document.current(), random).front();
            QEventLoop loop;
            document.apply(edit, [&](const Result<EditResult>&) { loop.quit(); });
            loop.exec();
            if (document.undoStack().index() < std::ssize(states)) { // the edit was rejected
                QVERIFY(getModelBytes(document.current()) == states.back());
                continue;
            }
            QCOMPARE(findFirstUnsortedNode(document.current().index()), noId);
            states.push_back(getModelBytes(document.current()));
            recipe.steps.push_back(edit);
        }
        QVERIFY(recipe.steps.size() >= 4);
        QVERIFY(getModelBytes(
                    getValueOrThrow(replayRecipe(recipeFromText(recipeToText(recipe)), original, {}, true)).model) ==
                states.back());
        for (; document.undoStack().canUndo(); states.pop_back()) {
            document.undoStack().undo();
            QVERIFY(getModelBytes(document.current()) == states[states.size() - 2]);
        }
    }
};

const bool randomEditsSuite = addSuite<RandomEditsTest>();

} // namespace lapidary::test

#include "random_edits_test.moc"
