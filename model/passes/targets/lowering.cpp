#include "model/passes/targets/lowering.h"

#include "model/analysis/operator_schema.h"

namespace lapidary {
namespace {

Lowering::Name applyFormula(Lowering& lowering)
{
    GraphEmitter::Variables attributes;
    const OperatorSchema* schema = findOperatorSchema(lowering.node, lowering.graph.opset());
    Lowering::require(schema != nullptr);
    for (const OperatorSchema::Attribute& attribute : schema->attributes)
        attributes[attribute.name] = getFloatAttribute(lowering.node, attribute.name, attribute.defaultValue.f());
    Lowering::require(!std::ranges::contains(lowering.node.input(), ""));
    return lowering.graph.addEquivalent(lowering.node.op_type(), {std::from_range, lowering.node.input()}, attributes);
}

Lowering::Name removeUnusedOutputs(Lowering& lowering)
{
    const OperatorSchema* schema = findOperatorSchema(lowering.node, lowering.graph.opset());
    Lowering::require(schema && lowering.node.output_size() > 1 && schema->output(1) &&
                      schema->output(1)->arity == OperatorSchema::Parameter::Arity::Optional);
    return lowering.graph.addProto(lowering.node).front();
}

/// Hides from the target's optimizer the producer or the constant that `limit` names, behind a node without effect.
/// A shared constant is copied.
Lowering::Name applyWorkaround(Lowering& lowering, const OperatorLimit& limit)
{
    Lowering::require(!limit.producer.starts_with('!'));
    GraphEmitter& graph = lowering.graph;
    onnx::NodeProto node = lowering.node;
    for (int slot = 0; slot < node.input_size(); ++slot) {
        const ValueId input = lowering.context.input(lowering.id, slot);
        if (slot == limit.constantInput) {
            Lowering::require(getElementType(lowering.context, input) == onnx::TensorProto::BOOL);
            const Tensor mask = lowering.getConstantInput(slot);
            node.set_input(slot,
                           graph.addFormula("Greater(a, 0)", {{"a", graph.addNumbers(mask.dims, readReals(mask))}}));
        } else if (isConstantUsedBy(lowering.context, input, limit.sharesConstantWith)) {
            node.set_input(slot, graph.addConstant(lowering.getConstantInput(slot)));
        } else if (!limit.producer.empty() && isProducedBy(lowering.context, input, limit.producer)) {
            const char* formula = limit.barrier == "Relu"  ? "Relu(a)"
                                  : limit.barrier == "Max" ? "Max(a, lowest)"
                                                           : "Mul(a, 1)";
            node.set_input(slot, graph.addFormula(formula, {{"a", node.input(slot)},
                                                            {"lowest", -std::numeric_limits<double>::infinity()}}));
        }
    }
    return graph.addProto(node).front();
}

std::optional<Lowering::Name> applyRules(Lowering& lowering, const OperatorLimit* workaroundLimit)
{
    const std::vector<ValueId>& outputs = lowering.context.index.node(lowering.id).outputs;
    const auto tryRule = [&](const std::function<Lowering::Name(Lowering&)>& lower) {
        return lowering.graph.tryEmit([&] {
            lowering.furtherResults.clear();
            Lowering::Name result = lower(lowering);
            for (const ValueId output : outputs | std::views::drop(1 + lowering.furtherResults.size()))
                Lowering::require(output == noId || !lowering.context.index.value(output).isUsed());
            return result;
        });
    };
    if (workaroundLimit)
        return tryRule([&](Lowering& each) { return applyWorkaround(each, *workaroundLimit); });
    std::optional<Lowering::Name> result = tryRule(removeUnusedOutputs);
    for (const std::span<const LoweringRule> rules : {getArithmeticRules(), getLayoutRules(), getSpatialRules()}) {
        for (const LoweringRule& rule : rules) {
            if (!result && std::ranges::contains(rule.operators, lowering.node.op_type()))
                result = tryRule(rule.lower);
        }
    }
    return result ? result : tryRule(applyFormula);
}

/// Logical operators compute in float32.
ElementType chooseNumberType(const MatchContext& context, NodeId id)
{
    const bool isWhere = context.getStandardOpType(id) == "Where";
    const ElementType type = getElementType(context, context.input(id, isWhere ? 1 : 0));
    return type == onnx::TensorProto::BOOL ? onnx::TensorProto::FLOAT : type;
}

} // namespace

Lowering::Name Lowering::getInput(size_t slot) const
{
    require(hasInput(slot));
    return node.input(static_cast<int>(slot));
}

std::int64_t Lowering::getInputRank(size_t slot) const
{
    const std::int64_t rank = getRank(context, context.input(id, slot));
    require(rank >= 0);
    return rank;
}

Dims Lowering::getInputDims(size_t slot) const
{
    const std::optional<Dims> dims = getStaticDims(context.shape(context.input(id, slot)));
    require(dims && !std::ranges::contains(*dims, 0));
    return *dims;
}

Dims Lowering::getOutputDims(size_t slot) const
{
    const std::optional<Dims> dims = getStaticDims(context.shape(context.index.node(id).outputs.at(slot)));
    require(dims && !std::ranges::contains(*dims, 0));
    return *dims;
}

std::int64_t Lowering::getInputSize(std::int64_t axis) const
{
    const std::int64_t size = getDim(context, context.input(id), axis).size.value_or(0);
    require(size > 0);
    return size;
}

Tensor Lowering::getConstantInput(size_t slot) const
{
    const std::optional<Tensor> tensor = context.findFixedElements(context.input(id, slot));
    require(tensor.has_value());
    return *tensor;
}

std::int64_t Lowering::getInt(const char* name, std::int64_t defaultValue) const
{
    return getIntAttribute(node, name, defaultValue);
}

Dims Lowering::getInts(const char* name, Dims defaultValue) const
{
    const onnx::AttributeProto* attribute = findAttribute(node, name);
    return attribute ? Dims(std::from_range, attribute->ints()) : std::move(defaultValue);
}

std::string Lowering::getString(const char* name, const char* defaultValue) const
{
    const onnx::AttributeProto* attribute = findAttribute(node, name);
    return attribute ? attribute->s() : defaultValue;
}

std::int64_t Lowering::getAxis(std::int64_t defaultValue) const
{
    const std::int64_t axis = getInt("axis", defaultValue);
    return axis < 0 ? axis + getInputRank() : axis;
}

LoweringResult lowerOperators(const Model& model, const TargetLimits& target, bool appliesWorkarounds,
                              const Context& context)
{
    const MatchContext matchContext(makeValueNamesUnique(model), context);
    const Index& index = matchContext.index;
    Rewriter rewriter(matchContext.model);
    LoweringResult result{model};
    for (NodeId id = 0; id < std::ssize(index.nodes()); ++id) {
        context.throwIfCancelled();
        const Node& node = index.node(id);
        const ElementInfo& numberType = getElementInfo(chooseNumberType(matchContext, id));
        if (matchContext.getStandardOpType(id).empty() || node.firstOutput() == noId || !node.subgraphs.empty() ||
            (numberType.kind != ElementInfo::Kind::Float && !numberType.isInteger()))
            continue;
        GraphEmitter graph(rewriter.getBuilder(node.scope), rewriter.draft(), numberType.type, &target);
        const OperatorLimit* limit = findOperatorLimit(matchContext, id, target);
        const bool needsWorkaround = limit && limit->needsWorkaround();
        if (graph.supportsOperator(node.proto->op_type()) && !exceedsMaxRank(matchContext, id, target) &&
            (!limit || (needsWorkaround && !appliesWorkarounds)))
            continue;
        Lowering lowering{matchContext, id, target, graph};
        std::optional<Lowering::Name> first = needsWorkaround ? applyRules(lowering, limit) : std::nullopt;
        first = first ? first : applyRules(lowering, nullptr);
        if (!first)
            continue;
        lowering.furtherResults.insert(lowering.furtherResults.begin(), *first);
        std::vector<std::pair<Lowering::Name, std::string>> results;
        for (const auto& [name, output] : std::views::zip(lowering.furtherResults, node.outputs)) {
            rewriter.releaseName(output);
            results.emplace_back(name, index.value(output).name);
        }
        result.replacements[node.proto->output(0)] = graph.listOperators();
        for (onnx::NodeProto* added : graph.commit(node.proto->output(0), results)) {
            *added->mutable_metadata_props() = node.proto->metadata_props();
            if (added->output(0) == node.proto->output(0) && !node.proto->name().empty())
                added->set_name(node.proto->name());
        }
    }
    if (rewriter.hasChanges())
        result.model = std::move(rewriter).commit(Rewriter::Cleanup::AllDead);
    return result;
}

} // namespace lapidary
