#pragma once

#include "model/base/text.h"
#include "views/common/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QDropEvent>
#include <QFontMetrics>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QPointer>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QSplitter>
#include <QTimer>
#include <QToolButton>
#include <QUndoStack>

namespace lapidary {

/// Escapes `message` as HTML, and formats `names` in backticks in bold.
QString formatMessageHtml(const QString& message);
/// Formats `message` for plain-text widgets, with quotation marks around its `names`.
QString replaceBackticksWithQuotes(QString message);
/// Returns a tooltip that shows `text` literally. Qt would otherwise render text that resembles HTML as HTML.
QString makePlainToolTip(const QString& text);
/// Escapes "&" so that it does not become a mnemonic in a menu, a tab or a button.
QString escapeMnemonics(QString text);
/// Also removes the "(&F)" of a translation.
QString removeMnemonic(QString text);

/// Inserts zero-width spaces after the dots and underscores inside names, to allow line breaks there.
QString insertBreakOpportunities(QString text);
/// Elides the longest dimension names until `axes`, joined by ×, fit in `width`.
QStringList elideAxes(QStringList axes, const QFontMetrics& metrics, int width);
/// Applies elideAxes() to the shape `text` of a list cell of the specified `width`.
QString elideShape(const QString& text, const QFontMetrics& metrics, int width);

// Factories for widgets, actions and layouts in the application's style.

/// An empty item of a layout that takes the spare space.
struct Stretch {
    int factor = 0;
};

struct LayoutItem {
    LayoutItem(QObject* widgetOrLayout, int stretchFactor = 0, Qt::Alignment widgetAlignment = {})
        : object(widgetOrLayout), stretch(stretchFactor), alignment(widgetAlignment)
    {
    }
    LayoutItem(Stretch space) : stretch(space.factor) {}

    QObject* object = nullptr;
    int stretch;
    Qt::Alignment alignment;
};

/// Qt takes negative margins and spacing from the style.
constexpr int styleSpacing = -1;
constexpr QMargins styleMargins(-1, -1, -1, -1);

/// `parent` is null for a layout that is nested in another.
QBoxLayout* makeColumn(QWidget* parent, const QList<LayoutItem>& items, QMargins margins = {}, int spacing = 0);
QBoxLayout* makeRow(QWidget* parent, const QList<LayoutItem>& items, QMargins margins = {}, int spacing = styleSpacing);
/// A new widget that holds a column of `items`.
QWidget* makePanel(const QList<LayoutItem>& items, QMargins margins = {}, int spacing = 0);
/// Each pane has its initial size. The pane at `stretchIndex` takes the spare space; with -1, all panes share it.
QSplitter* makeSplitter(Qt::Orientation orientation, const QList<std::pair<QWidget*, int>>& panes,
                        int stretchIndex = -1);
QScrollArea* makeScrollArea(QWidget* content);

QAction* makeAction(QObject* owner, const QString& text, const QKeySequence& shortcut,
                    std::function<void()> onTriggered);
QAction* makeAction(QObject* owner, const QString& text, const QString& icon, const QKeySequence& shortcut,
                    std::function<void()> onTriggered);
QAction* makeSeparator(QObject* owner);
/// Returns the Undo and Redo actions, in that order.
QList<QAction*> makeUndoActions(const QUndoStack& history, QObject* owner);
/// A menu that deletes itself when it closes.
QMenu* makePopupMenu(QWidget* parent);

/// Enter does not press the button in a dialog.
QPushButton* makeButton(const QString& text, QObject* context, std::function<void()> onClicked);
QToolButton* makeToolButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
QLabel* makePlainLabel(const QString& text = {}, QMargins margins = {});
/// A word-wrapping plain-text label in the muted colour.
QLabel* makeHintLabel(const QString& text = {}, QMargins margins = {});
/// A word-wrapping, selectable label for formatMessageHtml(), which a long name does not widen.
QLabel* makeMessageLabel(Qt::Alignment alignment = Qt::AlignLeft | Qt::AlignVCenter);
QLineEdit* makeLineEdit(const QString& accessibleName, const QString& text = {}, const QString& placeholder = {});
/// It leaves Ctrl+D, E, K and U to the window's commands, where a line edit on X11 would edit its text.
QLineEdit* makeFilterLineEdit(const QString& accessibleName, const QString& placeholder);
/// Its width does not depend on `choices`.
QComboBox* makeComboBox(const QString& accessibleName, const QStringList& choices, const QString& current = {});
QCheckBox* makeCheckBox(const QString& text, bool isChecked = false);
QSpinBox* makeSpinBox(int value, int minimum = std::numeric_limits<int>::min(),
                      int maximum = std::numeric_limits<int>::max(), const QString& suffix = {});
QFont makeDemiBold(QFont font);

/// Makes `timer` call `onTimeout` once, `milliseconds` after it was last started.
void setUpDelay(QTimer& timer, int milliseconds, std::function<void()> onTimeout);

QStringList getDroppedPaths(const QMimeData& data);
/// Accepts a drag or drop event that contains local files.
void acceptFiles(QDropEvent& event);

/// Call before destroying `parent`, because an open editor emits signals to its panel when it loses focus.
void releaseFocus(const QWidget& parent);

/// Saves a screenshot of `widget` as a PNG file. Throws a DiagnosticError.
void saveScreenshot(QWidget& widget, const QString& path);

} // namespace lapidary
