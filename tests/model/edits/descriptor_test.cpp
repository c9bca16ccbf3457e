#include "model/edits/descriptor.h"
#include "tests/support/checks.h"
#include "tests/support/suite.h"

#include <QJsonArray>

namespace lapidary::test {

class DescriptorTest : public QObject {
    Q_OBJECT

    /// Undefined for a type whose values the descriptor does not describe.
    static QJsonValue makeNonDefaultValue(const EditParameter& parameter)
    {
        if (!parameter.choices.empty() && parameter.type == ParameterType::Text)
            return QString::fromStdString(parameter.choices.back());
        switch (parameter.type) {
        case ParameterType::Bool:
            return !parameter.defaultValue.toBool();
        case ParameterType::Integer:
            return parameter.defaultValue.toInteger() + 7;
        case ParameterType::Number:
            return 0.375;
        case ParameterType::Text:
            return "/text";
        case ParameterType::TextList:
            return QJsonArray{"first", "second"};
        case ParameterType::NumberList:
            return QJsonArray{0.5, 2};
        default:
            return QJsonValue::Undefined;
        }
    }

private slots:
    void everyParameterSurvivesJsonRoundTrip()
    {
        for (const EditDescriptor& descriptor : listEditDescriptors()) {
            const QJsonObject defaults = editFromJson({{"edit", descriptor.name}}).toJson();
            QJsonObject parseEdit = defaults;
            parseEdit.insert("force", true);
            for (const EditParameter& parameter : descriptor.parameters) {
                QVERIFY2(parameter.parse, parameter.key); // set only for one of the keys
                if (const QJsonValue value = makeNonDefaultValue(parameter); !value.isUndefined())
                    parseEdit.insert(parameter.key, value);
            }
            if (descriptor.runsModel()) {
                parseEdit.insert("sample_directory", "/samples");
                parseEdit.insert("samples", QJsonArray{QJsonObject{{"name", "x"}, {"value", "/x.npy"}}});
            }
            QCOMPARE(editFromJson(parseEdit).toJson(), parseEdit);
        }
    }

    void unknownKeyIsRejected()
    {
        for (const EditDescriptor& descriptor : listEditDescriptors()) {
            const Result<Edit> edit =
                catchErrors([&] { return editFromJson({{"edit", descriptor.name}, {"typo", 1}}); });
            QVERIFY2(!edit, descriptor.name);
            QCOMPARE(edit.error().code, DiagnosticCode::InvalidRecipe);
        }
    }
};

const bool descriptorSuite = addSuite<DescriptorTest>();

} // namespace lapidary::test

#include "descriptor_test.moc"
