"""Does the validation support this case? `listing` has them all."""
