// world/parts/modelling.h: the solids of parts. Pure.
#pragma once

#include "world/brick.h"
#include "world/models/modeller.h"
#include "world/parts/form.h"

// In the form's frame. Doors and shutters are there both open and shut: see leaf_shows(). Without `is_solid`
// it has no convex pieces, which is quicker. geometry_destroy() it.
Geometry *form_geometry(const Form *form, bool is_solid);

// A shape of its own, whose asset spells the form. It is one allocation: free() it. The form is moved so that
// its box is centred on zero, and `centre` gets where that was.
MUST_USE Err form_shape(const Form *form, Shape **out, Int3 *centre, Error *error);
Shape *form_shape_of_asset(const char *asset, Int3 half); // NULL unless it spells a sound form

ModelFrame prop_frame(const Form *form); // from a prop at a scale of 100 to the form's frame

// The models, for form_geometry().
void make_sheet(Modeller *m, const Form *form);
void make_stairs(Modeller *m, const Form *form);
void make_winding_stairs(Modeller *m, const Form *form);
void make_spinner(Modeller *m, const Form *form);
void make_prop(Modeller *m, const Form *form);

// Gives the pen a look of its own, in place of the part's paint.
void model_dress(Modeller *m, uint32_t color, MaterialId material, const char *surface);
