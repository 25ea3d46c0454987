// emend.h: which of some files are rulebooks and which are sheets.
#include "desk/sort.h"
#include "api/call.h"
#include "core/path.h"
#include "write/json.h"

static json_t *json_recipe(Arena *arena, const SortedFile *file) {
    const Recipe *recipe = file->recipe;
    json_t *object = json_object();
    json_put(object, "name", recipe->name);
    json_put(object, "title", recipe->title);
    json_put(object, "sheet", file->path);
    json_t *fixes = json_put_array(object, "fixes");
    for (size_t i = 0; i < recipe->fixes.len; i++) {
        json_push(fixes, json_str(path_tidy(arena, recipe->fixes.at[i])));
    }
    json_put(object, "has_role", recipe->takes_module ? S("module") : S("sheet"));
    return object;
}

static json_t *json_sorting(Arena *arena, const Sorting *sorting) {
    static const char *const ROLES[] = {
        [FILE_IS_RULEBOOK] = "rulebook",    [FILE_IS_SHEET] = "sheet",     [FILE_IS_FIXES] = "fixes",
        [FILE_IS_MANIFEST] = "manifest",    [FILE_IS_PICTURE] = "picture", [FILE_IS_OTHER] = "other",
        [FILE_IS_UNREADABLE] = "unreadable"};
    json_t *root = json_object();
    json_t *files = json_put_array(root, "files");
    json_t *recipes = json_put_array(root, "recipes");
    for (size_t i = 0; i < sorting->files.len; i++) {
        const SortedFile *file = &sorting->files.at[i];
        json_t *object = json_push_object(files);
        json_put(object, "path", file->path);
        json_put(object, "role", str_of(ROLES[file->role]));
        json_put(object, "title", file->title);
        json_put(object, "why", file->why);
        if (file->recipe) {
            json_push(recipes, json_recipe(arena, file));
        }
    }
    json_put_flag(root, "editions", sorting->editions);
    return root;
}

emend_status emend_sort(emend_session *session, const emend_option *options, emend_bytes *out) {
    IN_C_LOCALE;
    Task task;
    if (!task_start(&task, CTX_OF(session), NULL, options, (Takes){"text", "file="}, out)) {
        return EMEND_FAILED;
    }
    // The session may be a parent that sorts again and again, and so keeps only the answer.
    Arena scratch = {0};
    Ctx quiet = ctx_trial(task.ctx, &scratch);
    quiet.listener = task.ctx->listener;
    quiet.listener_data = task.ctx->listener_data;
    const Strs paths = option_values(&scratch, options, "file");
    const Sorting sorting = sort_files(&quiet, &paths);
    json_finish(json_sorting(&scratch, &sorting), &task.out);
    arena_free(&scratch);
    return task_finish(&task, false, out);
}
